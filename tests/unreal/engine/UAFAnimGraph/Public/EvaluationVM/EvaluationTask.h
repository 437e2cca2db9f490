#pragma once

#include "CoreMinimal.h"

#include "EvaluationTask.generated.h"

namespace UE::UAF
{
struct FEvaluationVM;
}

// [unconfirmed]
#define DECLARE_ANIM_EVALUATION_TASK(TaskType) \
	virtual const UScriptStruct* GetStruct() const override \
	{ \
		return TaskType::StaticStruct(); \
	}

// [API FAnimNextEvaluationTask]
USTRUCT()
struct UAFANIMGRAPH_API FAnimNextEvaluationTask
{
	GENERATED_BODY()

	virtual ~FAnimNextEvaluationTask() = default;
	virtual void Execute(UE::UAF::FEvaluationVM& VM) const {}
	virtual const UScriptStruct* GetStruct() const { return StaticStruct(); }
};
