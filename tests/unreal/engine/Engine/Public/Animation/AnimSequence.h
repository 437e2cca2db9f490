#pragma once

#include "Animation/AnimSequenceBase.h"
#include "CoreMinimal.h"

#include "AnimSequence.generated.h"

UCLASS()
class ENGINE_API UAnimSequence : public UAnimSequenceBase
{
	GENERATED_BODY()

public:
	// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
	bool bEnableRootMotion = false;
	TEnumAsByte<ERootMotionRootLock::Type> RootMotionRootLock = ERootMotionRootLock::RefPose;

	// [API UAnimSequence]
	bool bForceRootLock = false;
	TEnumAsByte<EAdditiveAnimationType> AdditiveAnimType = AAT_None;
	TArray<FAnimSyncMarker> AuthoredSyncMarkers;

	// [PY]; their spelling in C++ is [unconfirmed]
	bool bUseNormalizedRootMotionScale = true;
	TEnumAsByte<EAdditiveBasePoseType> RefPoseType = ABPT_None;
	int32 RefFrameIndex = 0;
	EAnimInterpolationType Interpolation = EAnimInterpolationType::Linear;

	UPROPERTY()
	TObjectPtr<UAnimSequence> RefPoseSeq;

	// [API UAnimSequence/RetargetSourceAsset] The stand-in's skeletons have no named sources.
	FName RetargetSource;
	TArray<FTransform> RetargetSourceAssetReferencePose;

	// [API UAnimSequence/GetAnimationPose]; the other overrides are [unconfirmed]
	virtual void GetAnimationPose(FAnimationPoseData& OutPoseData, const FAnimExtractContext& ExtractionContext) const override;
	virtual bool IsValidAdditive() const override;
	virtual EAdditiveAnimationType GetAdditiveAnimType() const override { return AdditiveAnimType; }
	virtual bool HasRootMotion() const override { return bEnableRootMotion; }
};
