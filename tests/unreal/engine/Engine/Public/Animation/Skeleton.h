#pragma once

#include "CoreMinimal.h"
#include "ReferenceSkeleton.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "Skeleton.generated.h"

class UBlendProfile;
class USkeletalMesh;

// [API USkeleton/GetBoneTranslationRetargetingMode]
namespace EBoneTranslationRetargetingMode
{
enum Type : int
{
	Animation,
	Skeleton,
	AnimationScaled,
	AnimationRelative,
	OrientAndScale,
};
}

// [ALS AlsSkeletonUtility.cpp]
struct FVirtualBone
{
	FName SourceBoneName;
	FName TargetBoneName;
	FName VirtualBoneName;
};

UCLASS()
class ENGINE_API USkeleton : public UObject
{
	GENERATED_BODY()

public:
	// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
	const FReferenceSkeleton& GetReferenceSkeleton() const { return ReferenceSkeleton; }
	bool MergeAllBonesToBoneTree(const USkeletalMesh* InSkinnedAsset, bool bShowProgress = true);

	// [ACL AnimBoneCompressionCodec_ACLBase.cpp]
	const TArray<FTransform>& GetRefLocalPoses(FName RetargetSource = NAME_None) const;

	// [ALS AlsSkeletonUtility.cpp]
	const TArray<FVirtualBone>& GetVirtualBones() const { return VirtualBones; }
	bool AddNewVirtualBone(const FName SourceBoneName, const FName TargetBoneName, FName& NewVirtualBoneName);
	void SetBoneTranslationRetargetingMode(
		const int32 BoneIndex, EBoneTranslationRetargetingMode::Type NewRetargetingMode, bool bChildrenToo = false);

	// [API USkeleton/GetBoneTranslationRetargetingMode]
	EBoneTranslationRetargetingMode::Type GetBoneTranslationRetargetingMode(
		const int32 BoneTreeIdx, bool bDisableRetargeting = false) const;

	// [API USkeleton/CreateNewBlendProfile]
	UBlendProfile* CreateNewBlendProfile(const FName& InProfileName);

	// [unconfirmed]
	UPROPERTY()
	TArray<TObjectPtr<UBlendProfile>> BlendProfiles;

	FName GetSlotGroupName(const FName& InSlotName) const;
	void SetSlotGroupName(const FName& InSlotName, const FName& InGroupName) { SlotGroups.Add(InSlotName, InGroupName); }

private:
	friend struct FReferenceSkeletonModifier;

	FReferenceSkeleton ReferenceSkeleton;
	TArray<FVirtualBone> VirtualBones;
	TMap<FName, FName> SlotGroups;
	TArray<EBoneTranslationRetargetingMode::Type> RetargetingModes;
};
