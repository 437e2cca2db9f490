#pragma once

#include "CoreMinimal.h"
#include "EvaluationVM/EvaluationTask.h"

#include "PosePlanEvaluationTask.generated.h"

class FPosePlanTraitState;

/** Replaces the top keyframe with the plan's pose, to which that keyframe is the input. */
USTRUCT()
struct FPosePlanEvaluationTask : public FAnimNextEvaluationTask
{
	GENERATED_BODY()

	DECLARE_ANIM_EVALUATION_TASK(FPosePlanEvaluationTask)

	virtual void Execute(UE::UAF::FEvaluationVM& VM) const override;

	TSharedPtr<FPosePlanTraitState> State;
};
