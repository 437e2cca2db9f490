#pragma once

#include "UObject/Object.h"

#include "StandInProbe.generated.h"

USTRUCT()
struct FStandInLink
{
	GENERATED_BODY()

	UPROPERTY()
	TObjectPtr<UObject> Target;
};

USTRUCT()
struct FStandInNamedLink : public FStandInLink
{
	GENERATED_BODY()

	UPROPERTY()
	FName Name;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FStandInSignal, int32, Amount);

/** One of each kind of member that the stand-in has to treat in its own way. */
UCLASS()
class UStandInProbe : public UObject
{
	GENERATED_BODY()

public:
	UFUNCTION()
	void Receive(int32 Amount) { Total += Amount; }

	UPROPERTY()
	TArray<FStandInNamedLink> Links;

	UPROPERTY()
	TMap<FString, int32> Counts;

	UPROPERTY(Transient)
	int32 Total = 0;

#if WITH_EDITORONLY_DATA
	UPROPERTY()
	FString Source;
#endif

	TObjectPtr<UObject> Unreflected;
};
