#include "EvaluationVM/EvaluationVM.h"

namespace UE::UAF
{
const FEvaluationVMStackName KEYFRAME_STACK_NAME{};

// This machine is bound to no mesh, so its reference pose has no bones.
FKeyframeState FEvaluationVM::MakeReferenceKeyframe(bool bAdditiveKeyframe) const
{
	return FKeyframeState();
}
} // namespace UE::UAF
