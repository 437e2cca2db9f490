#pragma once

#include "Animation/AnimCurveTypes.h"
#include "CoreMinimal.h"
#include "PosePlanBridge.h"

class UPosePlanCompiled;

/** Carries curves between the engine's named lists and a plan's numbered ones. Its buffers last between evaluations. */
class FPosePlanCurves
{
public:
	/** Call it for each request of an evaluation, and then ReadInput. */
	void ReadRequested(const UPosePlanCompiled& Plan, int32 RequestIndex, const FBlendedCurve& Sampled);
	void ReadInput(const UPosePlanCompiled& Plan, const FBlendedCurve& Input);

	rust::Slice<const poseplan::CurveValue> GetHostValues() const;
	rust::Slice<poseplan::CurveValue> GetResultBuffer();

	/** InOutCurve holds the input on entry. A curve that only the input has passes through. */
	void WriteResult(const UPosePlanCompiled& Plan, FBlendedCurve& InOutCurve);

private:
	struct FNamedValue
	{
		FName Name;
		float Value;
	};

	/** Row 0 is the input's, and one follows for each request. The plan's curves are the first columns, and Others the rest. */
	struct FCell
	{
		int32 Row;
		int32 Column;
		float Value;
	};

	TArray<FCell> Cells;

	/** Every curve that a requested pose has had and the plan lacked, with its position in OtherNames. */
	TMap<FName, int32> Others;
	TArray<FName> OtherNames;

	TArray<poseplan::CurveValue> HostValues;
	TArray<poseplan::CurveValue> Results;
	TArray<FNamedValue> Named;
};
