#pragma once

#include "CoreMinimal.h"
#include "EvaluationVM/KeyframeState.h"

namespace UE::UAF
{
// [API FEvaluationVM/PushValue]
struct FEvaluationVMStackName
{
};

// [unconfirmed]
extern UAFANIMGRAPH_API const FEvaluationVMStackName KEYFRAME_STACK_NAME;

struct FEvaluationVM
{
	// [API FEvaluationVM/PushValue]
	template <typename ValueType>
	void PushValue(const FEvaluationVMStackName& StackName, ValueType&& Value)
	{
		Keyframes.Add(Forward<ValueType>(Value));
	}

	// [API FEvaluationVM/PopValue]
	template <typename ValueType>
	[[nodiscard]] bool PopValue(const FEvaluationVMStackName& StackName, ValueType& OutValue)
	{
		if (Keyframes.IsEmpty())
		{
			return false;
		}
		OutValue = Keyframes.Pop();
		return true;
	}

	// [unconfirmed]
	UAFANIMGRAPH_API FKeyframeState MakeReferenceKeyframe(bool bAdditiveKeyframe) const;

private:
	TArray<TUniquePtr<FKeyframeState>> Keyframes;
};
} // namespace UE::UAF
