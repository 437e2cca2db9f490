#include "LODPose.h"

namespace UE::UAF
{
void FLODPose::CopyTransformsFrom(const TArray<FTransform>& SourceTransforms)
{
	check(SourceTransforms.Num() == Transforms.Num());
	Transforms = SourceTransforms;
}

void FLODPose::CopyTransformsTo(TArray<FTransform>& OutTransforms) const
{
	check(OutTransforms.Num() == Transforms.Num());
	OutTransforms = Transforms;
}

FBoneIndexType FLODPose::FindLODBoneIndexFromBoneName(FName BoneName) const
{
	const FBoneIndexType* Found = RefPose->BoneNameToLODBoneIndexMap.Find(BoneName);
	return Found != nullptr ? *Found : static_cast<FBoneIndexType>(INDEX_NONE);
}

int32 FLODPose::GetNumBones() const
{
	return Transforms.Num();
}
} // namespace UE::UAF
