#pragma once

#include "CoreTypes.h"
#include "Misc/CoreMiscDefines.h"

// [API FBoneContainer/GetBoneIndicesArray]; its width is [unconfirmed]
typedef uint16 FBoneIndexType;

// [unconfirmed]
struct FBoneIndexBase
{
	int32 GetInt() const { return BoneIndex; }
	bool IsValid() const { return BoneIndex != INDEX_NONE; }

protected:
	int32 BoneIndex = INDEX_NONE;
};

// [unconfirmed]
template <class RealBoneIndexType>
struct FBoneIndexWithOperators : public FBoneIndexBase
{
	friend bool operator==(const RealBoneIndexType& A, const RealBoneIndexType& B) { return A.GetInt() == B.GetInt(); }
	friend bool operator==(const RealBoneIndexType& A, int32 B) { return A.GetInt() == B; }
	friend bool operator<(const RealBoneIndexType& A, int32 B) { return A.GetInt() < B; }

	RealBoneIndexType& operator++()
	{
		++BoneIndex;
		return static_cast<RealBoneIndexType&>(*this);
	}
};

// [API FBoneContainer/MakeCompactPoseIndex] [VRM4U AnimNode_VrmQuestHandBone.cpp]; that the constructors are explicit is [unconfirmed]
struct FCompactPoseBoneIndex : public FBoneIndexWithOperators<FCompactPoseBoneIndex>
{
	explicit FCompactPoseBoneIndex(int32 InBoneIndex) { BoneIndex = InBoneIndex; }
};

struct FMeshPoseBoneIndex : public FBoneIndexWithOperators<FMeshPoseBoneIndex>
{
	explicit FMeshPoseBoneIndex(int32 InBoneIndex) { BoneIndex = InBoneIndex; }
};

// [API UMirrorDataTable]; its constructor is [unconfirmed]
struct FSkeletonPoseBoneIndex : public FBoneIndexWithOperators<FSkeletonPoseBoneIndex>
{
	explicit FSkeletonPoseBoneIndex(int32 InBoneIndex) { BoneIndex = InBoneIndex; }
};
