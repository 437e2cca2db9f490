#pragma once

#include "Animation/AnimSequenceBase.h"
#include "CoreMinimal.h"
#include "Misc/EngineVersionComparison.h"

#include "AnimSequence.generated.h"

struct FBoneContainer;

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

	// [API UAnimSequence/ExtractRootMotion] [ALS AlsMontageUtility.cpp]; the release that changed them is [unconfirmed]
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	FTransform ExtractRootMotion(float StartTime, float DeltaTime, bool bAllowLooping) const;
	FTransform ExtractRootMotionFromRange(float StartTrackPosition, float EndTrackPosition) const;
	FTransform ExtractRootTrackTransform(float Time, const FBoneContainer* RequiredBones) const;
#else
	FTransform ExtractRootMotion(const FAnimExtractContext& ExtractionContext) const;
	FTransform ExtractRootMotionFromRange(double StartTime, double EndTime, const FAnimExtractContext& ExtractionContext) const;
	FTransform ExtractRootTrackTransform(const FAnimExtractContext& ExtractionContext, const FBoneContainer* RequiredBones) const;
#endif
};
