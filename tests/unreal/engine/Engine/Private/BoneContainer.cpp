#include "BoneContainer.h"

#include "Animation/AnimCurveTypes.h"
#include "Animation/Skeleton.h"
#include "BonePose.h"
#include "Engine/SkeletalMesh.h"
#include "StandIn/Frame.h"

#include <cstring>

#if UE_VERSION_OLDER_THAN(5, 7, 0)
void FBoneContainer::InitializeTo(const TArrayView<const FBoneIndexType>& InRequiredBoneIndexArray,
	const UE::Anim::FCurveFilterSettings& InCurveFilterSettings, UObject& InAsset)
#else
void FBoneContainer::InitializeTo(const TArrayView<const FBoneIndexType>& InRequiredBoneIndexArray,
	const UE::Anim::FCurveFilterSettings& InCurveFilterSettings, const UObject& InAsset)
#endif
{
	Initialize(InRequiredBoneIndexArray, InCurveFilterSettings, InAsset);
}

void FBoneContainer::Initialize(TConstArrayView<FBoneIndexType> Bones, const UE::Anim::FCurveFilterSettings& Settings, const UObject& Asset)
{
	UObject* const Object = const_cast<UObject*>(&Asset);
	USkeletalMesh* const AsMesh = Cast<USkeletalMesh>(Object);
	USkeleton* const AsSkeleton = AsMesh ? AsMesh->GetSkeleton() : Cast<USkeleton>(Object);
	checkf(AsSkeleton, TEXT("A bone container needs a skeleton, or a mesh that has one"));
	Mesh = AsMesh;
	Skeleton = AsSkeleton;
	const FReferenceSkeleton& SkeletonBones = AsSkeleton->GetReferenceSkeleton();
	RefSkeleton = AsMesh ? &AsMesh->GetRefSkeleton() : &SkeletonBones;

	BoneIndices = TArray<FBoneIndexType>(Bones.GetData(), Bones.Num());
	CompactParents.Reset();
	for (int32 Compact = 0; Compact < BoneIndices.Num(); ++Compact)
	{
		const int32 Bone = BoneIndices[Compact];
		const int32 Parent = MakeCompactPoseIndex(FMeshPoseBoneIndex(RefSkeleton->GetParentIndex(Bone))).GetInt();
		checkf(Compact == 0 ? Bone == 0 : Bone > BoneIndices[Compact - 1] && Parent != INDEX_NONE,
			TEXT("Required bones increase, and include their parents"));
		CompactParents.Add(Parent);
	}
	CurveFilter.Mode = Settings.FilterMode;
	CurveFilter.Names = Settings.FilterCurves ? *Settings.FilterCurves : TArray<FName>();

	// Counted per container, so two containers can have one number.
	SerialNumber = static_cast<uint16>(SerialNumber % 0xFFFF + 1);
}

FCompactPoseBoneIndex FBoneContainer::MakeCompactPoseIndex(const FMeshPoseBoneIndex& BoneIndex) const
{
	return FCompactPoseBoneIndex(BoneIndices.IndexOfByKey(BoneIndex.GetInt()));
}

FCompactPoseBoneIndex FBoneContainer::GetParentBoneIndex(const FCompactPoseBoneIndex& BoneIndex) const
{
	return FCompactPoseBoneIndex(CompactParents[BoneIndex.GetInt()]);
}

USkeleton* FBoneContainer::GetSkeletonAsset(bool /*bEvenIfUnreachable*/) const
{
	return Skeleton.Get();
}

USkeletalMesh* FBoneContainer::GetSkeletalMeshAsset() const
{
	return Mesh.Get();
}

UObject* FBoneContainer::GetAsset() const
{
	return Mesh.IsValid() ? static_cast<UObject*>(Mesh.Get()) : Skeleton.Get();
}

bool FBoneContainer::IsValid() const
{
	return Skeleton.IsValid() && !BoneIndices.IsEmpty();
}

void FBlendedCurve::InitFrom(const FBoneContainer& InBoneContainer)
{
	Empty();
	Filter = &InBoneContainer.GetCurveFilter();
}

namespace StandIn
{
static bool bPoisonPoses = true;

void SetPoisonPoses(bool bPoison)
{
	bPoisonPoses = bPoison;
}

void Poison(FTransform* Transforms, int32 Count)
{
	if (bPoisonPoses)
	{
		std::memset(static_cast<void*>(Transforms), 0xFF, Count * sizeof(FTransform));
	}
}
}
