#pragma once

#include "Animation/AnimTypes.h"
#include "CoreMinimal.h"
#include "Curves/RichCurve.h"

struct FBoneContainer;

// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
enum class ERawCurveTrackTypes : uint8
{
	RCT_Float,
};

// [API FFloatCurve] [ACL AnimCurveCompressionCodec_ACL.cpp]; SetName is [unconfirmed]
struct FAnimCurveBase
{
	FName GetName() const { return CurveName; }
	void SetName(FName InName) { CurveName = InName; }

private:
	FName CurveName;
};

// [API FFloatCurve]
struct FFloatCurve : public FAnimCurveBase
{
	FRichCurve FloatCurve;

	float Evaluate(float CurrentTime) const { return FloatCurve.Eval(CurrentTime); }
};

// [API FRawCurveTracks] [ACL AnimCurveCompressionCodec_ACL.cpp]
struct FRawCurveTracks
{
	TArray<FFloatCurve> FloatCurves;
};

namespace UE::Anim
{
struct FCurveFilter;
struct FCurveUtils;

// [VRM4U AnimNode_VrmPoseBlendNode.cpp]; Value is [unconfirmed]
struct FCurveElement
{
	FName Name;
	float Value = 0.0f;
};
}

/** Named values, sorted on demand by the names' indices: not alphabetically, and not as they were added. */
// [API TBaseBlendedCurve]
template <typename InAllocatorType = FAnimStackAllocator, typename InElementType = UE::Anim::FCurveElement>
struct TBaseBlendedCurve
{
	// [VRM4U AnimNode_VrmPoseBlendNode.cpp]
	void Set(FName InName, float InValue)
	{
		const int32 Index = IndexOf(InName);
		if (Index != INDEX_NONE)
		{
			Elements[Index].Value = InValue;
			return;
		}
		Elements.Add({InName, InValue});
		bSorted = false;
	}

	template <typename PredicateType>
	void ForEachElement(PredicateType InPredicate) const
	{
		for (const InElementType& Element : Elements)
		{
			InPredicate(Element);
		}
	}

	// [API TBaseBlendedCurve]
	template <typename OtherAllocator>
	void Combine(const TBaseBlendedCurve<OtherAllocator, InElementType>& CurveToCombine)
	{
		Merge(CurveToCombine, [](float, float Theirs) { return Theirs; });
	}

	template <typename OtherAllocator>
	void Accumulate(const TBaseBlendedCurve<OtherAllocator, InElementType>& AdditiveCurve, float Weight)
	{
		Merge(AdditiveCurve, [Weight](float Ours, float Theirs) { return Ours + Theirs * Weight; });
	}

	// [API TBaseBlendedCurve/InvalidateCurveWeight]; that it removes the element is [unconfirmed]
	void InvalidateCurveWeight(FName InName)
	{
		const int32 Index = IndexOf(InName);
		if (Index != INDEX_NONE)
		{
			Elements.RemoveAt(Index);
		}
	}

	// [ACL AnimCurveCompressionCodec_ACL.cpp]
	const UE::Anim::FCurveFilter* GetFilter() const { return Filter; }

	// [unconfirmed]
	void Empty() { Elements.Reset(); }
	void Reserve(int32 InNumElements) { Elements.Reserve(InNumElements); }
	int32 Num() const { return Elements.Num(); }

	float Get(FName InName) const
	{
		bool bFound = false;
		return Get(InName, bFound);
	}

	float Get(FName InName, bool& OutHasElement, float InDefaultValue = 0.0f) const
	{
		const int32 Index = IndexOf(InName);
		OutHasElement = Index != INDEX_NONE;
		return OutHasElement ? Elements[Index].Value : InDefaultValue;
	}

	template <typename OtherAllocator>
	void CopyFrom(const TBaseBlendedCurve<OtherAllocator, InElementType>& InCurveToCopyFrom)
	{
		Elements.Reset();
		Elements.Append(InCurveToCopyFrom.Elements.GetData(), InCurveToCopyFrom.Num());
		bSorted = InCurveToCopyFrom.bSorted;
	}

protected:
	// [API TBaseBlendedCurve]
	const UE::Anim::FCurveFilter* Filter = nullptr;

private:
	template <typename, typename>
	friend struct TBaseBlendedCurve;
	friend struct UE::Anim::FCurveUtils;

	void SortIfNeeded() const
	{
		if (bSorted)
		{
			return;
		}
		Elements.Sort([](const InElementType& A, const InElementType& B) { return A.Name.FastLess(B.Name); });
		for (int32 Index = 1; Index < Elements.Num(); ++Index)
		{
			checkf(Elements[Index - 1].Name != Elements[Index].Name, TEXT("A curve holds one name twice"));
		}
		bSorted = true;
	}

	int32 IndexOf(FName Name) const
	{
		SortIfNeeded();
		int32 Low = 0;
		for (int32 High = Elements.Num(); Low < High;)
		{
			const int32 Middle = (Low + High) / 2;
			if (Elements[Middle].Name.FastLess(Name))
			{
				Low = Middle + 1;
			}
			else
			{
				High = Middle;
			}
		}
		return Low < Elements.Num() && Elements[Low].Name == Name ? Low : INDEX_NONE;
	}

	template <typename OtherCurve, typename MixType>
	void Merge(const OtherCurve& Other, MixType Mix)
	{
		SortIfNeeded();
		Other.SortIfNeeded();
		Elements.Reserve(Elements.Num() + Other.Num());
		int32 Index = 0;
		for (const InElementType& Theirs : Other.Elements)
		{
			while (Index < Elements.Num() && Elements[Index].Name.FastLess(Theirs.Name))
			{
				++Index;
			}
			if (Index == Elements.Num() || Elements[Index].Name != Theirs.Name)
			{
				Elements.Insert(InElementType{Theirs.Name, 0.0f}, Index);
			}
			Elements[Index].Value = Mix(Elements[Index].Value, Theirs.Value);
		}
	}

	mutable TArray<InElementType, InAllocatorType> Elements;
	mutable bool bSorted = false;
};

// [API FBlendedCurve]
struct ENGINE_API FBlendedCurve : public TBaseBlendedCurve<FAnimStackAllocator>
{
	void InitFrom(const FBoneContainer& InBoneContainer);
};

// [API TBaseBlendedCurve]
struct FBlendedHeapCurve : public TBaseBlendedCurve<FDefaultAllocator>
{
};
