#pragma once

#include "BoneIndices.h"
#include "CoreMinimal.h"

class USkeleton;

// [GLTF glTFRuntimeParser.cpp]
struct FMeshBoneInfo
{
	FMeshBoneInfo() = default;
	FMeshBoneInfo(const FName& InName, const FString& /*InExportName*/, int32 InParentIndex)
		: Name(InName)
		, ParentIndex(InParentIndex)
	{
	}

	FName Name;
	int32 ParentIndex = INDEX_NONE;
};

/** Raw bones are the imported ones. The others are virtual, and follow them. */
struct ENGINE_API FReferenceSkeleton
{
	// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
	int32 GetNum() const { return Bones.Num(); }
	const TArray<FTransform>& GetRefBonePose() const { return Pose; }
	FName GetBoneName(const int32 BoneIndex) const { return Bones[BoneIndex].Name; }
	int32 FindBoneIndex(const FName& BoneName) const;

	// [VRM4U VrmUtil.cpp]
	int32 GetRawBoneNum() const { return RawBoneCount; }
	int32 GetParentIndex(const int32 BoneIndex) const { return Bones[BoneIndex].ParentIndex; }

	// [unconfirmed]
	bool IsValidIndex(int32 Index) const { return Bones.IsValidIndex(Index); }

	// [VRM4U VrmBPFunctionLibrary.cpp]
	void RebuildRefSkeleton(const USkeleton* Skeleton, bool bRebuildNameMap);

private:
	friend struct FReferenceSkeletonModifier;

	void DropVirtualBones();
	FTransform InComponentSpace(int32 BoneIndex) const;

	TArray<FMeshBoneInfo> Bones;
	TArray<FTransform> Pose;
	int32 RawBoneCount = 0;
};

// [GLTF glTFRuntimeParser.cpp]; that its destructor adds the virtual bones is [unconfirmed]
struct ENGINE_API FReferenceSkeletonModifier
{
	FReferenceSkeletonModifier(FReferenceSkeleton& InRefSkel, const USkeleton* InSkeleton);
	~FReferenceSkeletonModifier();
	void Add(const FMeshBoneInfo& BoneInfo, const FTransform& BonePose);

	// [KAWAII KawaiiPhysicsMirrorLimitsTest.cpp]
	explicit FReferenceSkeletonModifier(USkeleton* InSkeleton);

private:
	FReferenceSkeleton& RefSkeleton;
	const USkeleton* Skeleton;
};
