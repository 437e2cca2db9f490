#pragma once

#include "CoreMinimal.h"
#include "ReferencePose.h"

namespace UE::UAF
{
struct UAF_API FLODPose
{
	// [API FLODPose]
	const FReferencePose* RefPose = nullptr;
	int32 LODLevel = INDEX_NONE;
	void CopyTransformsFrom(const TArray<FTransform>& SourceTransforms);
	void CopyTransformsTo(TArray<FTransform>& OutTransforms) const;
	FBoneIndexType FindLODBoneIndexFromBoneName(FName BoneName) const;

	// [unconfirmed]
	int32 GetNumBones() const;

protected:
	TArray<FTransform> Transforms;
};

// [API FKeyframeState]
struct FLODPoseStack : FLODPose
{
};
} // namespace UE::UAF
