#pragma once

#include "Animation/AnimEnums.h"
#include "CoreMinimal.h"
#include "Misc/MemStack.h"
#include "UObject/ObjectMacros.h"
#include "UObject/ObjectPtr.h"

#include "AnimTypes.generated.h"

class UAnimNotify;
class UAnimNotifyState;
class UAnimSequenceBase;

// [unconfirmed]
#define ZERO_ANIMWEIGHT_THRESH (0.00001f)
using FAnimStackAllocator = TMemStackAllocator<>;

// [ALS AlsAnimationInstance.cpp]
struct FAnimWeight
{
	static bool IsRelevant(float InWeight) { return InWeight > ZERO_ANIMWEIGHT_THRESH; }
	static bool IsFullWeight(float InWeight) { return InWeight >= 1.0f - ZERO_ANIMWEIGHT_THRESH; }
};

// [PY]
enum EAdditiveAnimationType : int
{
	AAT_None,
	AAT_LocalSpaceBase,
	AAT_RotationOffsetMeshSpace,
};

// [PY]
enum class EAnimInterpolationType : uint8
{
	Linear,
	Step,
};

// [API FGraphTraversalCounter]
struct ENGINE_API FGraphTraversalCounter
{
	bool HasEverBeenUpdated() const { return Counter != INDEX_NONE; }
	void Increment();
	void Reset() { *this = FGraphTraversalCounter(); }
	void SynchronizeWith(const FGraphTraversalCounter& InMasterCounter) { *this = InMasterCounter; }
	bool IsSynchronized_Counter(const FGraphTraversalCounter& InOtherCounter) const
	{
		return HasEverBeenUpdated() && Counter == InOtherCounter.Counter;
	}

private:
	int16 Counter = INDEX_NONE;
};

// [API FAnimLinkableElement] [PY]
USTRUCT()
struct FAnimLinkableElement
{
	GENERATED_BODY()

	void Link(UAnimSequenceBase* AnimSequenceBase, float AbsTime, int32 /*InSlotIndex*/ = 0)
	{
		LinkedSequence = AnimSequenceBase;
		LinkValue = AbsTime;
	}
	void Clear() { LinkedSequence = nullptr; }
	float GetTime() const { return LinkValue; }
	void SetTime(float NewTime) { LinkValue = NewTime; }

protected:
	UPROPERTY()
	float LinkValue = 0.0f;

	/** A copy of a linked notify keeps its sequence loaded. */
	UPROPERTY()
	TObjectPtr<UAnimSequenceBase> LinkedSequence;
};

// [unconfirmed]
namespace EMontageNotifyTickType
{
enum Type : int
{
	Queued,
	BranchingPoint,
};
}

// [API FAnimNotifyEvent] [PY]; the functions but GetEndTriggerTime are [unconfirmed]
USTRUCT()
struct ENGINE_API FAnimNotifyEvent : public FAnimLinkableElement
{
	GENERATED_BODY()

	UPROPERTY()
	float TriggerTimeOffset = 0.0f;

	UPROPERTY()
	float EndTriggerTimeOffset = 0.0f;

	UPROPERTY()
	float TriggerWeightThreshold = ZERO_ANIMWEIGHT_THRESH;

	UPROPERTY()
	FName NotifyName;

	UPROPERTY(Instanced)
	TObjectPtr<UAnimNotify> Notify;

	UPROPERTY(Instanced)
	TObjectPtr<UAnimNotifyState> NotifyStateClass;

	UPROPERTY()
	float Duration = 0.0f;

	UPROPERTY()
	FAnimLinkableElement EndLink;

	TEnumAsByte<EMontageNotifyTickType::Type> MontageTickType = EMontageNotifyTickType::Queued;

	bool IsBranchingPoint() const { return MontageTickType == EMontageNotifyTickType::BranchingPoint; }
	float GetTriggerTime() const { return GetTime() + TriggerTimeOffset; }
	float GetEndTriggerTime() const;
	float GetDuration() const;
	void SetDuration(float NewDuration);
	bool operator==(const FAnimNotifyEvent& Other) const;
};

// [PY]
struct FAnimSyncMarker
{
	FName MarkerName;
	float Time = 0.0f;
};
