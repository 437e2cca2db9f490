#pragma once

#include "Animation/AnimTypes.h"
#include "Animation/BuiltInAttributeTypes.h"
#include "BoneIndices.h"
#include "CoreMinimal.h"

namespace UE::Anim
{
// [unconfirmed]
struct FAttributeId
{
	FAttributeId(const FName& InName, const FCompactPoseBoneIndex& InCompactBoneIndex)
		: Name(InName)
		, Index(InCompactBoneIndex.GetInt())
	{
	}

	bool operator==(const FAttributeId& Other) const { return Name == Other.Name && Index == Other.Index; }

private:
	FName Name;
	int32 Index;
};

// [unconfirmed] The stand-in stores float attributes only.
template <class BoneIndexType, typename InAllocator>
struct TAttributeContainer
{
	template <typename AttributeType>
	AttributeType* FindOrAdd(const FAttributeId& InAttributeId)
	{
		if (!Ids.Contains(InAttributeId))
		{
			Ids.Add(InAttributeId);
			Values.Add({});
		}
		return const_cast<AttributeType*>(Find<AttributeType>(InAttributeId));
	}

	template <typename AttributeType>
	const AttributeType* Find(const FAttributeId& InAttributeId) const
	{
		const int32 Index = Ids.IndexOfByKey(InAttributeId);
		return Index == INDEX_NONE ? nullptr : &Values[Index];
	}

	template <class OtherBoneIndexType, typename OtherAllocator>
	void CopyFrom(const TAttributeContainer<OtherBoneIndexType, OtherAllocator>& Other)
	{
		Empty();
		Ids.Append(Other.Ids.GetData(), Other.Ids.Num());
		Values.Append(Other.Values.GetData(), Other.Values.Num());
	}

	bool ContainsData() const { return !Ids.IsEmpty(); }

	void Empty()
	{
		Ids.Reset();
		Values.Reset();
	}

private:
	template <class, typename>
	friend struct TAttributeContainer;

	TArray<FAttributeId, InAllocator> Ids;
	TArray<FFloatAnimationAttribute, InAllocator> Values;
};

// [API FPoseContext]
struct FStackAttributeContainer : public TAttributeContainer<FCompactPoseBoneIndex, FAnimStackAllocator>
{
};

// [unconfirmed]
struct FHeapAttributeContainer : public TAttributeContainer<FCompactPoseBoneIndex, FDefaultAllocator>
{
};
}
