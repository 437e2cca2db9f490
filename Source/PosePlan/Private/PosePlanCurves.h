#pragma once

#include "Animation/AnimCurveTypes.h"
#include "CoreMinimal.h"
#include "PosePlanBridge.h"

class UPosePlanCompiled;

/** Carries curves between the engine's named lists and a plan's numbered ones. Its buffers last between evaluations. */
class FPosePlanCurves
{
public:
	/** Starts an evaluation. */
	void ReadInput(const UPosePlanCompiled& Plan, const FBlendedCurve& Input);

	/** What the request does to curves that the plan lacks is added to InOutOthers. */
	void ReadRequested(const UPosePlanCompiled& Plan, int32 RequestIndex, const poseplan::PoseRequest& Request, const FBlendedCurve& Sampled,
		const FBlendedCurve& Input, FBlendedCurve& InOutOthers);

	rust::Slice<const poseplan::CurveValue> GetHostValues() const;
	rust::Slice<poseplan::CurveValue> GetResultBuffer();

	/** InOutCurve holds the input on entry. Only the plan's curves change. */
	void WriteResult(const UPosePlanCompiled& Plan, FBlendedCurve& InOutCurve);

private:
	struct FNamedValue
	{
		FName Name;
		float Value;
	};

	/** Row 0 is the input's, and one follows for each request. Curves that the plan lacks are left in Named. */
	void ReadRow(const UPosePlanCompiled& Plan, int32 Row, const FBlendedCurve& Curve);

	TArray<poseplan::CurveValue> HostValues;
	TArray<poseplan::CurveValue> Results;
	TArray<FNamedValue> Named;
};
