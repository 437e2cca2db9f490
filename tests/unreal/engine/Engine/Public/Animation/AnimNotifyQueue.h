#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "UObject/ObjectPtr.h"

#include "AnimNotifyQueue.generated.h"

struct FAnimInstanceProxy;
struct FAnimNotifyEvent;

USTRUCT()
struct FAnimNotifyEventReference
{
	GENERATED_BODY()

	// [API FAnimNotifyEventReference/__ctor]
	FAnimNotifyEventReference() = default;
	FAnimNotifyEventReference(const FAnimNotifyEvent* InNotify, const UObject* InNotifySource)
		: Notify(InNotify)
		, NotifySource(InNotifySource)
	{
	}

	// [unconfirmed] The event is not copied: the source must own it, and without a source there is none.
	const FAnimNotifyEvent* GetNotify() const { return NotifySource ? Notify : nullptr; }

private:
	const FAnimNotifyEvent* Notify = nullptr;

	UPROPERTY(Transient)
	TObjectPtr<const UObject> NotifySource;
};

// [API UAnimSequenceBase/GetAnimNotifies]; its member is [unconfirmed]
struct FAnimNotifyContext
{
	TArray<FAnimNotifyEventReference> ActiveNotifies;
};

USTRUCT()
struct ENGINE_API FAnimNotifyQueue
{
	GENERATED_BODY()

	// [API FAnimNotifyQueue/AddAnimNotifies]
	void AddAnimNotifies(const TArray<FAnimNotifyEventReference>& NewNotifies, const float InstanceWeight);
	void AddAnimNotifies(const TMap<FName, TArray<FAnimNotifyEventReference>>& NewNotifies, const float InstanceWeight);

	// [unconfirmed]
	void Append(const FAnimNotifyQueue& Queue);
	void ApplyMontageNotifies(const FAnimInstanceProxy& Proxy);

	UPROPERTY(Transient)
	TArray<FAnimNotifyEventReference> AnimNotifies;

private:
	TMap<FName, TArray<FAnimNotifyEventReference>> SlotNotifies;
};
