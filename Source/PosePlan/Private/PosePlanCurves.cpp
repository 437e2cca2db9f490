#include "PosePlanCurves.h"

#include "Animation/AnimCurveUtils.h"
#include "PosePlanCompiled.h"
#include "PosePlanConvert.h"

void FPosePlanCurves::ReadInput(const UPosePlanCompiled& Plan, const FBlendedCurve& Input)
{
	Results.SetNumUninitialized(Plan.GetNames(EPosePlanPart::Curve).Num());
	HostValues.Reset();
	ReadRow(Plan, 0, Input);
}

void FPosePlanCurves::ReadRequested(const UPosePlanCompiled& Plan, int32 RequestIndex, const poseplan::PoseRequest& Request,
	const FBlendedCurve& Sampled, const FBlendedCurve& Input, FBlendedCurve& InOutOthers)
{
	ReadRow(Plan, RequestIndex + 1, Sampled);
	if (Named.IsEmpty())
	{
		return;
	}
	const bool bIsAdditive = Request.additive != poseplan::Additive::No;
	FBlendedCurve Change;
	UE::Anim::FCurveUtils::BuildUnsorted(
		Change, Named.Num(), [this](int32 Index) { return Named[Index].Name; },
		[this, &Input, bIsAdditive](int32 Index) { return Named[Index].Value - (bIsAdditive ? 0.0f : Input.Get(Named[Index].Name)); }, nullptr);
	InOutOthers.Accumulate(Change, Request.other_curves_weight);
}

void FPosePlanCurves::ReadRow(const UPosePlanCompiled& Plan, int32 Row, const FBlendedCurve& Curve)
{
	Named.Reset();
	if (Curve.Num() == 0)
	{
		return;
	}
	const int32 RowStart = Row * Results.Num();
	HostValues.SetNumZeroed(RowStart + Results.Num());
	Curve.ForEachElement(
		[this, &Plan, RowStart](const UE::Anim::FCurveElement& Element)
		{
			const int32 Index = Plan.Find(EPosePlanPart::Curve, Element.Name);
			if (Index == INDEX_NONE)
			{
				Named.Add(FNamedValue{Element.Name, Element.Value});
			}
			else
			{
				HostValues[RowStart + Index] = poseplan::CurveValue{Element.Value, true};
			}
		});
}

rust::Slice<const poseplan::CurveValue> FPosePlanCurves::GetHostValues() const
{
	return PosePlan::ToSlice(HostValues);
}

rust::Slice<poseplan::CurveValue> FPosePlanCurves::GetResultBuffer()
{
	return PosePlan::ToMutableSlice(Results);
}

void FPosePlanCurves::WriteResult(const UPosePlanCompiled& Plan, FBlendedCurve& InOutCurve)
{
	const TArray<FName>& Names = Plan.GetNames(EPosePlanPart::Curve);
	Named.Reset();
	for (const int32 Index : Plan.GetSortedCurves())
	{
		if (Results[Index].is_set)
		{
			Named.Add(FNamedValue{Names[Index], Results[Index].value});
		}
		else if (HostValues.IsValidIndex(Index) && HostValues[Index].is_set)
		{
			InOutCurve.InvalidateCurveWeight(Names[Index]);
		}
	}
	if (Named.IsEmpty())
	{
		return;
	}

	const auto Build = [this, Filter = InOutCurve.GetFilter()](FBlendedCurve& OutCurve)
	{
		UE::Anim::FCurveUtils::BuildSorted(
			OutCurve, Named.Num(), [this](int32 Index) { return Named[Index].Name; }, [this](int32 Index) { return Named[Index].Value; },
			Filter);
	};
	if (InOutCurve.Num() == 0)
	{
		Build(InOutCurve);
		return;
	}
	FBlendedCurve Planned;
	Build(Planned);
	InOutCurve.Combine(Planned);
}
