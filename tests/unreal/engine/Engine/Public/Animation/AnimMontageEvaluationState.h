#pragma once

#include "AlphaBlend.h"
#include "Animation/AnimationAsset.h"
#include "UObject/WeakObjectPtrTemplates.h"

class UAnimMontage;

// [API FMontageEvaluationState]
struct FMontageEvaluationState
{
	TWeakObjectPtr<UAnimMontage> Montage;
	float MontagePosition;
	FDeltaTimeRecord DeltaTimeRecord;
	FAlphaBlend BlendInfo;
	bool bIsPlaying;
	bool bIsActive;
};
