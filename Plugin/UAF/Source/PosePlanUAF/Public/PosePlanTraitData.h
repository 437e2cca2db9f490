#pragma once

#include "CoreMinimal.h"
#include "TraitCore/TraitSharedData.h"

#include "PosePlanTraitData.generated.h"

class UPosePlanAsset;

/** Runs a plan, with the pose of the traits below it as the plan's input. */
USTRUCT(Meta = (DisplayName = "PosePlan", ShowTooltip = true))
struct POSEPLANUAF_API FPosePlanTraitSharedData : public FAnimNextTraitSharedData
{
	GENERATED_BODY()

	/** With none, the trait runs the plan of the mesh's PosePlan component. */
	UPROPERTY(EditAnywhere, Category = "PosePlan", Meta = (Inline))
	TObjectPtr<UPosePlanAsset> Plan;
};
