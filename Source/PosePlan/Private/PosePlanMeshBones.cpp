#include "PosePlanMeshBones.h"

#include "Animation/Skeleton.h"
#include "BoneContainer.h"
#include "BoneIndices.h"
#include "PosePlanConvert.h"
#include "ReferenceSkeleton.h"

namespace PosePlan
{
static poseplan::Retargeting ToRetargeting(EBoneTranslationRetargetingMode::Type Mode)
{
	switch (Mode)
	{
	case EBoneTranslationRetargetingMode::Skeleton:
		return poseplan::Retargeting::Skeleton;
	case EBoneTranslationRetargetingMode::AnimationScaled:
		return poseplan::Retargeting::AnimationScaled;
	case EBoneTranslationRetargetingMode::AnimationRelative:
		return poseplan::Retargeting::AnimationRelative;
	case EBoneTranslationRetargetingMode::OrientAndScale:
		return poseplan::Retargeting::OrientAndScale;
	default:
		return poseplan::Retargeting::Animation;
	}
}
} // namespace PosePlan

FPosePlanMeshBones::FPosePlanMeshBones(const USkeleton& Skeleton)
{
	const FReferenceSkeleton& Source = Skeleton.GetReferenceSkeleton();
	for (int32 Index = 0; Index < Source.GetNum(); ++Index)
	{
		Add(Source, Index, Source.GetRefBonePose()[Index]);
	}
	Annotate(&Skeleton);
}

FPosePlanMeshBones::FPosePlanMeshBones(const FBoneContainer& Container)
{
	const TArray<FBoneIndexType>& MeshIndices = Container.GetBoneIndicesArray();
	for (int32 Index = 0; Index < MeshIndices.Num(); ++Index)
	{
		Add(Container.GetReferenceSkeleton(), MeshIndices[Index], Container.GetRefPoseTransform(FCompactPoseBoneIndex(Index)));
	}
	Annotate(Container.GetSkeletonAsset());
}

rust::Slice<const poseplan::MeshBone> FPosePlanMeshBones::Get() const
{
	return PosePlan::ToSlice(Bones);
}

void FPosePlanMeshBones::Add(const FReferenceSkeleton& Source, int32 SourceIndex, const FTransform& Rest)
{
	const FName BoneName = Source.GetBoneName(SourceIndex);
	const int32 SourceParent = Source.GetParentIndex(SourceIndex);

	// The outer array may move its elements, but not the bytes that they own.
	Utf8Names.Add(PosePlan::ToUtf8(BoneName.ToString()));

	poseplan::MeshBone Bone{};
	Bone.name = PosePlan::ToSlice(Utf8Names.Last());
	Bone.parent = SourceParent == INDEX_NONE ? SourceParent : PosePlan::FindIndex(Indices, Source.GetBoneName(SourceParent));
	Bone.target = INDEX_NONE;
	Bone.rest = PosePlan::ToBridge(Rest);
	Indices.Add(BoneName, Bones.Add(Bone));
}

void FPosePlanMeshBones::Annotate(const USkeleton* Skeleton)
{
	if (Skeleton == nullptr)
	{
		return;
	}
	const FReferenceSkeleton& SkeletonBones = Skeleton->GetReferenceSkeleton();
	for (int32 SkeletonIndex = 0; SkeletonIndex < SkeletonBones.GetRawBoneNum(); ++SkeletonIndex)
	{
		if (const int32* Index = Indices.Find(SkeletonBones.GetBoneName(SkeletonIndex)))
		{
			Bones[*Index].retargeting = PosePlan::ToRetargeting(Skeleton->GetBoneTranslationRetargetingMode(SkeletonIndex, false));
		}
	}
	for (const FVirtualBone& Virtual : Skeleton->GetVirtualBones())
	{
		if (const int32* Index = Indices.Find(Virtual.VirtualBoneName))
		{
			Bones[*Index].target = PosePlan::FindIndex(Indices, Virtual.TargetBoneName);
		}
	}
}
