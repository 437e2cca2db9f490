#pragma once

#include "Animation/AnimCurveFilter.h"
#include "Animation/AnimCurveTypes.h"

namespace UE::Anim
{
// [API FCurveUtils/BuildUnsorted] [API FCurveUtils/BuildSorted]; that both empty the curve first is [unconfirmed]
struct FCurveUtils
{
	template <typename NamePredicateType, typename ValuePredicateType, typename CurveAllocatorType, typename CurveElementType>
	static void BuildUnsorted(TBaseBlendedCurve<CurveAllocatorType, CurveElementType>& OutCurve, int32 InNumElements,
		const NamePredicateType& InNamePredicate, const ValuePredicateType& InValuePredicate, const FCurveFilter* InFilter = nullptr)
	{
		OutCurve.Empty();
		OutCurve.Reserve(InNumElements);
		for (int32 Index = 0; Index < InNumElements; ++Index)
		{
			const FName Name = InNamePredicate(Index);
			if (!InFilter || InFilter->Allows(Name))
			{
				OutCurve.Elements.Add({Name, InValuePredicate(Index)});
			}
		}
		OutCurve.bSorted = false;
	}

	template <typename NamePredicateType, typename ValuePredicateType, typename CurveAllocatorType, typename CurveElementType>
	static void BuildSorted(TBaseBlendedCurve<CurveAllocatorType, CurveElementType>& OutCurve, int32 InNumElements,
		const NamePredicateType& InNamePredicate, const ValuePredicateType& InValuePredicate, const FCurveFilter* InFilter = nullptr)
	{
		BuildUnsorted(OutCurve, InNumElements, InNamePredicate, InValuePredicate, InFilter);
		for (int32 Index = 1; Index < OutCurve.Num(); ++Index)
		{
			checkf(OutCurve.Elements[Index - 1].Name.FastLess(OutCurve.Elements[Index].Name), TEXT("Curve names are not in FName order"));
		}
		OutCurve.bSorted = true;
	}
};
}
