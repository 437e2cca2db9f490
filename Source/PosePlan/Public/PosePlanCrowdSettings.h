#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"

#include "PosePlanCrowdSettings.generated.h"

/** How much posing a crowd's characters get in one band of distance. No tier changes events or root motion. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanCrowdTier
{
	GENERATED_BODY()

	/** How far from a viewer it reaches, in centimetres. 0 is no limit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (ClampMin = 0))
	float Distance = 0.0f;

	/** The nearest get the places, and the others fall to later tiers. 0 is no limit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (ClampMin = 0))
	int32 MaxCharacters = 0;

	/** One of the plan's LODs. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (ClampMin = 0, ClampMax = 255))
	int32 LOD = 0;

	/** A character is posed once in this many frames. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (ClampMin = 1, ClampMax = 255))
	int32 Interval = 1;

	/** The frames between move toward the latest pose. Otherwise they hold it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bInterpolate = false;

	/** Above 0, characters whose clips are within this many seconds of each other may show one pose. Not with Interpolate. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (ClampMin = 0))
	float ShareWithin = 0.0f;
};

/** A crowd's tiers and its time budget. */
UCLASS(BlueprintType)
class POSEPLAN_API UPosePlanCrowdSettings : public UDataAsset
{
	GENERATED_BODY()

public:
	/** From 1 to 16, nearest first. A character that none takes is posed once, and then only updated. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	TArray<FPosePlanCrowdTier> Tiers;

	/** At 0.1, a character keeps its tier until it is a tenth past its distance, or a tenth farther than a rival for its place. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (ClampMin = 0, ClampMax = 1))
	float Hysteresis = 0.1f;

	/** While a frame's jobs take longer than this in all, the farthest characters are posed less often. 0 is no limit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (ClampMin = 0))
	float BudgetMilliseconds = 0.0f;
};
