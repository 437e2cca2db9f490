#include "Animation/Skeleton.h"

#include "Engine/SkeletalMesh.h"
#include "ReferenceSkeleton.h"
#include "Rendering/SkeletalMeshRenderData.h"

int32 FReferenceSkeleton::FindBoneIndex(const FName& BoneName) const
{
	return Bones.IndexOfByPredicate([&BoneName](const FMeshBoneInfo& Bone) { return Bone.Name == BoneName; });
}

void FReferenceSkeleton::DropVirtualBones()
{
	Bones.SetNum(RawBoneCount);
	Pose.SetNum(RawBoneCount);
}

FTransform FReferenceSkeleton::InComponentSpace(int32 BoneIndex) const
{
	return BoneIndex == INDEX_NONE ? FTransform::Identity : Pose[BoneIndex] * InComponentSpace(GetParentIndex(BoneIndex));
}

void FReferenceSkeleton::RebuildRefSkeleton(const USkeleton* Skeleton, bool /*bRebuildNameMap*/)
{
	DropVirtualBones();
	if (!Skeleton)
	{
		return;
	}
	for (const FVirtualBone& Virtual : Skeleton->GetVirtualBones())
	{
		const int32 Source = FindBoneIndex(Virtual.SourceBoneName);
		const int32 Target = FindBoneIndex(Virtual.TargetBoneName);
		if (Source != INDEX_NONE && Target != INDEX_NONE)
		{
			Pose.Add(InComponentSpace(Target).GetRelativeTransform(InComponentSpace(Source)));
			Bones.Emplace(Virtual.VirtualBoneName, FString(), Source);
		}
	}
}

FReferenceSkeletonModifier::FReferenceSkeletonModifier(FReferenceSkeleton& InRefSkel, const USkeleton* InSkeleton)
	: RefSkeleton(InRefSkel)
	, Skeleton(InSkeleton)
{
	RefSkeleton.DropVirtualBones();
}

FReferenceSkeletonModifier::FReferenceSkeletonModifier(USkeleton* InSkeleton)
	: FReferenceSkeletonModifier(InSkeleton->ReferenceSkeleton, InSkeleton)
{
}

FReferenceSkeletonModifier::~FReferenceSkeletonModifier()
{
	RefSkeleton.RebuildRefSkeleton(Skeleton, true);
}

void FReferenceSkeletonModifier::Add(const FMeshBoneInfo& BoneInfo, const FTransform& BonePose)
{
	const bool bIsRoot = RefSkeleton.GetNum() == 0;
	checkf(bIsRoot ? BoneInfo.ParentIndex == INDEX_NONE : RefSkeleton.IsValidIndex(BoneInfo.ParentIndex),
		TEXT("A skeleton has one root, and parents precede children"));
	checkf(RefSkeleton.FindBoneIndex(BoneInfo.Name) == INDEX_NONE, TEXT("Two bones have one name"));
	RefSkeleton.Bones.Add(BoneInfo);
	RefSkeleton.Pose.Add(BonePose);
	++RefSkeleton.RawBoneCount;
}

bool USkeleton::MergeAllBonesToBoneTree(const USkeletalMesh* InSkinnedAsset, bool /*bShowProgress*/)
{
	const FReferenceSkeleton& From = InSkinnedAsset->GetRefSkeleton();
	if (ReferenceSkeleton.GetNum() > 0 && ReferenceSkeleton.GetBoneName(0) != From.GetBoneName(0))
	{
		return false;
	}
	FReferenceSkeletonModifier Modifier(this);
	for (int32 Bone = 0; Bone < From.GetRawBoneNum(); ++Bone)
	{
		if (ReferenceSkeleton.FindBoneIndex(From.GetBoneName(Bone)) == INDEX_NONE)
		{
			const int32 Parent = Bone == 0 ? INDEX_NONE : ReferenceSkeleton.FindBoneIndex(From.GetBoneName(From.GetParentIndex(Bone)));
			Modifier.Add(FMeshBoneInfo(From.GetBoneName(Bone), FString(), Parent), From.GetRefBonePose()[Bone]);
		}
	}
	return true;
}

const TArray<FTransform>& USkeleton::GetRefLocalPoses(FName /*RetargetSource*/) const
{
	return ReferenceSkeleton.GetRefBonePose();
}

bool USkeleton::AddNewVirtualBone(const FName SourceBoneName, const FName TargetBoneName, FName& NewVirtualBoneName)
{
	const FName Name(*FString::Printf(TEXT("VB %s_%s"), *SourceBoneName.ToString(), *TargetBoneName.ToString()));
	if (ReferenceSkeleton.FindBoneIndex(Name) != INDEX_NONE)
	{
		return false;
	}
	NewVirtualBoneName = Name;
	VirtualBones.Add({SourceBoneName, TargetBoneName, Name});
	ReferenceSkeleton.RebuildRefSkeleton(this, true);
	return true;
}

void USkeleton::SetBoneTranslationRetargetingMode(
	const int32 BoneIndex, EBoneTranslationRetargetingMode::Type NewRetargetingMode, bool bChildrenToo)
{
	RetargetingModes.SetNumZeroed(ReferenceSkeleton.GetRawBoneNum());
	RetargetingModes[BoneIndex] = NewRetargetingMode;
	for (int32 Child = BoneIndex + 1; bChildrenToo && Child < RetargetingModes.Num(); ++Child)
	{
		if (ReferenceSkeleton.GetParentIndex(Child) == BoneIndex)
		{
			SetBoneTranslationRetargetingMode(Child, NewRetargetingMode, true);
		}
	}
}

EBoneTranslationRetargetingMode::Type USkeleton::GetBoneTranslationRetargetingMode(const int32 BoneTreeIdx, bool bDisableRetargeting) const
{
	return !bDisableRetargeting && RetargetingModes.IsValidIndex(BoneTreeIdx) ? RetargetingModes[BoneTreeIdx]
																			  : EBoneTranslationRetargetingMode::Animation;
}

USkeletalMesh::~USkeletalMesh()
{
	delete RenderData;
}

void USkeletalMesh::AllocateResourceForRendering()
{
	delete RenderData;
	RenderData = new FSkeletalMeshRenderData();
}

FName USkeleton::GetSlotGroupName(const FName& InSlotName) const
{
	const FName* Group = SlotGroups.Find(InSlotName);
	return Group ? *Group : FName(TEXT("DefaultGroup"));
}
