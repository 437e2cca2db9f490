#pragma once

#include "Components/SceneComponent.h"
#include "CoreMinimal.h"

#include "SkinnedMeshComponent.generated.h"

namespace StandIn
{
class FMeshAnimation;
}

// [API EVisibilityBasedAnimTickOption]
enum class EVisibilityBasedAnimTickOption : uint8
{
	AlwaysTickPoseAndRefreshBones,
	AlwaysTickPose,
	OnlyTickMontagesAndRefreshBonesWhenPlayingMontages,
	OnlyTickMontagesWhenNotRendered,
	OnlyTickPoseWhenRendered,
};

UCLASS(Abstract)
class ENGINE_API USkinnedMeshComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	// [ALS AlsCharacter.cpp]
	EVisibilityBasedAnimTickOption VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
	uint8 bEnableUpdateRateOptimizations : 1 = false;
	uint8 bRecentlyRendered : 1 = false;

	// [PY] A forced level counts from 1; 0 forces none.
	void SetForcedLOD(int32 InNewForcedLOD) { ForcedLOD = InNewForcedLOD; }
	int32 GetPredictedLODLevel() const { return PredictedLOD; }

private:
	friend class StandIn::FMeshAnimation;

	int32 ForcedLOD = 0;
	int32 PredictedLOD = 0;
};
