#pragma once

#include "Animation/AnimCurveFilter.h"
#include "BoneIndices.h"
#include "CoreMinimal.h"
#include "Misc/EngineVersionComparison.h"
#include "ReferenceSkeleton.h"
#include "UObject/WeakObjectPtr.h"
#include "UObject/WeakObjectPtrTemplates.h"

class USkeletalMesh;
class USkeleton;

namespace UE::Anim
{
// [API FCurveFilterSettings]; its defaults are [unconfirmed]
struct FCurveFilterSettings
{
	FCurveFilterSettings(ECurveFilterMode InFilterMode = ECurveFilterMode::None, const TArray<FName>* InFilterCurves = nullptr)
		: FilterCurves(InFilterCurves)
		, FilterMode(InFilterMode)
	{
	}

	const TArray<FName>* FilterCurves;
	ECurveFilterMode FilterMode;
};
}

/** The bones that one level of detail needs, of a mesh or of a bare skeleton. */
struct ENGINE_API FBoneContainer
{
	// [API FBoneContainer/InitializeTo]; the release that made the asset const is [unconfirmed]
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	void InitializeTo(const TArrayView<const FBoneIndexType>& InRequiredBoneIndexArray,
		const UE::Anim::FCurveFilterSettings& InCurveFilterSettings, UObject& InAsset);
#else
	void InitializeTo(const TArrayView<const FBoneIndexType>& InRequiredBoneIndexArray,
		const UE::Anim::FCurveFilterSettings& InCurveFilterSettings, const UObject& InAsset);
#endif

	// [API FBoneContainer], a page for each
	const TArray<FBoneIndexType>& GetBoneIndicesArray() const { return BoneIndices; }
	FCompactPoseBoneIndex MakeCompactPoseIndex(const FMeshPoseBoneIndex& BoneIndex) const;
	const FTransform& GetRefPoseTransform(const FCompactPoseBoneIndex& BoneIndex) const
	{
		return RefSkeleton->GetRefBonePose()[BoneIndices[BoneIndex.GetInt()]];
	}
	uint16 GetSerialNumber() const { return SerialNumber; }

	// [API FBoneContainer/SetUseRAWData] The stand-in does not compress, so raw keys are all it has.
	void SetUseRAWData(bool /*InbUseRAWData*/) {}

	// [KAWAII AnimNode_KawaiiPhysicsModifyBones.cpp]
	USkeleton* GetSkeletonAsset(bool bEvenIfUnreachable = false) const;
	const FReferenceSkeleton& GetReferenceSkeleton() const { return *RefSkeleton; }

	// [unconfirmed]
	bool IsValid() const;
	UObject* GetAsset() const;
	USkeletalMesh* GetSkeletalMeshAsset() const;
	int32 GetCompactPoseNumBones() const { return BoneIndices.Num(); }
	FMeshPoseBoneIndex MakeMeshPoseIndex(const FCompactPoseBoneIndex& BoneIndex) const
	{
		return FMeshPoseBoneIndex(BoneIndices[BoneIndex.GetInt()]);
	}
	FCompactPoseBoneIndex GetParentBoneIndex(const FCompactPoseBoneIndex& BoneIndex) const;
	const UE::Anim::FCurveFilter& GetCurveFilter() const { return CurveFilter; }

private:
	void Initialize(TConstArrayView<FBoneIndexType> Bones, const UE::Anim::FCurveFilterSettings& Settings, const UObject& Asset);

	TArray<FBoneIndexType> BoneIndices;
	TArray<int32> CompactParents;
	TWeakObjectPtr<USkeletalMesh> Mesh;
	TWeakObjectPtr<USkeleton> Skeleton;
	const FReferenceSkeleton* RefSkeleton = nullptr;
	UE::Anim::FCurveFilter CurveFilter;
	uint16 SerialNumber = 0;
};
