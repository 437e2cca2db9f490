#include "PosePlanCurves.h"

#include "Animation/AnimCurveUtils.h"
#include "PosePlanCompiled.h"
#include "PosePlanConvert.h"

void FPosePlanCurves::ReadRequested(const UPosePlanCompiled& Plan, int32 RequestIndex, const FBlendedCurve& Sampled)
{
	const int32 NumPlanned = Plan.GetNames(EPosePlanPart::Curve).Num();
	Sampled.ForEachElement([this, &Plan, RequestIndex, NumPlanned](const UE::Anim::FCurveElement& Element)
	{
		int32 Column = Plan.Find(EPosePlanPart::Curve, Element.Name);
		if (Column == INDEX_NONE)
		{
			const int32* Known = Others.Find(Element.Name);
			Column = NumPlanned + (Known != nullptr ? *Known : Others.Add(Element.Name, OtherNames.Add(Element.Name)));
		}
		Cells.Add(FCell{RequestIndex + 1, Column, Element.Value});
	});
}

void FPosePlanCurves::ReadInput(const UPosePlanCompiled& Plan, const FBlendedCurve& Input)
{
	const int32 NumPlanned = Plan.GetNames(EPosePlanPart::Curve).Num();
	const int32 NumColumns = NumPlanned + (Cells.IsEmpty() ? 0 : OtherNames.Num());
	const int32 NumRows = Cells.IsEmpty() ? FMath::Min(Input.Num(), 1) : Cells.Last().Row + 1;
	Results.SetNumUninitialized(NumColumns);
	HostValues.Reset();
	HostValues.SetNumZeroed(NumRows * NumColumns);
	Input.ForEachElement([this, &Plan](const UE::Anim::FCurveElement& Element)
	{
		if (const int32 Column = Plan.Find(EPosePlanPart::Curve, Element.Name); Column != INDEX_NONE)
		{
			HostValues[Column] = poseplan::CurveValue{Element.Value, true};
		}
	});
	for (const FCell& Cell : Cells)
	{
		HostValues[Cell.Row * NumColumns + Cell.Column] = poseplan::CurveValue{Cell.Value, true};
		if (Cell.Column >= NumPlanned)
		{
			poseplan::CurveValue& InInput = HostValues[Cell.Column];
			InInput.value = Input.Get(OtherNames[Cell.Column - NumPlanned], InInput.is_set, 0.0f);
		}
	}
	Cells.Reset();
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
	for (int32 Column = Names.Num(); Column < Results.Num(); ++Column)
	{
		if (Results[Column].is_set)
		{
			InOutCurve.Set(OtherNames[Column - Names.Num()], Results[Column].value);
		}
	}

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
		UE::Anim::FCurveUtils::BuildSorted(OutCurve, Named.Num(), [this](int32 Index) { return Named[Index].Name; },
			[this](int32 Index) { return Named[Index].Value; }, Filter);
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
