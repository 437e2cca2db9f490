#pragma once

#include "Animation/AnimTypes.h"
#include "BoneContainer.h"
#include "BoneIndices.h"
#include "CoreMinimal.h"

namespace StandIn
{
/** Stands for uninitialised memory: every number becomes NaN. */
ENGINE_API void Poison(FTransform* Transforms, int32 Count);
}

// [API FBaseCompactPose] [VRM4U VrmAnimInstanceCopy.cpp]; SetBoneContainer and GetMutableBones are [unconfirmed]
template <typename InAllocator>
struct FBaseCompactPose
{
	FTransform& operator[](const FCompactPoseBoneIndex& BoneIndex) { return Bones[BoneIndex.GetInt()]; }
	const FTransform& operator[](const FCompactPoseBoneIndex& BoneIndex) const { return Bones[BoneIndex.GetInt()]; }
	int32 GetNumBones() const { return Bones.Num(); }
	const TArray<FTransform, InAllocator>& GetBones() const { return Bones; }
	TArrayView<FTransform> GetMutableBones() { return Bones; }

	const FBoneContainer& GetBoneContainer() const
	{
		check(BoneContainer);
		return *BoneContainer;
	}

	void SetBoneContainer(const FBoneContainer* InBoneContainer)
	{
		check(InBoneContainer && InBoneContainer->IsValid());
		BoneContainer = InBoneContainer;
		Bones.SetNumUninitialized(BoneContainer->GetCompactPoseNumBones());
		StandIn::Poison(Bones.GetData(), Bones.Num());
	}

	template <typename OtherAllocator>
	void CopyBonesFrom(const FBaseCompactPose<OtherAllocator>& SrcPose)
	{
		BoneContainer = &SrcPose.GetBoneContainer();
		Bones.Reset();
		Bones.Append(SrcPose.GetBones().GetData(), SrcPose.GetNumBones());
	}

	void ResetToRefPose()
	{
		for (int32 Bone = 0; Bone < Bones.Num(); ++Bone)
		{
			Bones[Bone] = BoneContainer->GetRefPoseTransform(FCompactPoseBoneIndex(Bone));
		}
	}

	void ResetToAdditiveIdentity()
	{
		for (FTransform& Bone : Bones)
		{
			Bone = FTransform(FQuat::Identity, FVector::ZeroVector, FVector::ZeroVector);
		}
	}

	void NormalizeRotations()
	{
		for (FTransform& Bone : Bones)
		{
			Bone.NormalizeRotation();
		}
	}

	bool ContainsNaN() const
	{
		return Bones.ContainsByPredicate([](const FTransform& Bone) { return Bone.ContainsNaN(); });
	}

	bool IsNormalized() const
	{
		return !Bones.ContainsByPredicate([](const FTransform& Bone) { return !Bone.IsRotationNormalized(); });
	}

protected:
	TArray<FTransform, InAllocator> Bones;
	const FBoneContainer* BoneContainer = nullptr;
};

// [API FCompactPose]
struct FCompactPose : public FBaseCompactPose<FAnimStackAllocator>
{
};

// [API FCompactHeapPose]
struct FCompactHeapPose : public FBaseCompactPose<FDefaultAllocator>
{
};
