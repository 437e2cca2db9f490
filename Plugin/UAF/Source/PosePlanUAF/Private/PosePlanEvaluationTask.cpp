#include "PosePlanEvaluationTask.h"

#include "EvaluationVM/EvaluationVM.h"
#include "EvaluationVM/KeyframeState.h"
#include "PosePlanTraitState.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanEvaluationTask)

void FPosePlanEvaluationTask::Execute(UE::UAF::FEvaluationVM& VM) const
{
	TUniquePtr<UE::UAF::FKeyframeState> Keyframe;
	if (!VM.PopValue(UE::UAF::KEYFRAME_STACK_NAME, Keyframe))
	{
		Keyframe = MakeUnique<UE::UAF::FKeyframeState>(VM.MakeReferenceKeyframe(false));
	}
	if (State.IsValid())
	{
		State->Evaluate(*Keyframe);
	}
	VM.PushValue(UE::UAF::KEYFRAME_STACK_NAME, MoveTemp(Keyframe));
}
