#pragma once

#include "EvaluationVM/EvaluationTask.h"
#include "TraitCore/ExecutionContext.h"
#include "TraitCore/TraitBinding.h"

#include <type_traits>

namespace UE::UAF
{
// [API FEvaluateTraversalContext/AppendTask]
struct FEvaluateTraversalContext : FExecutionContext
{
	template <class TaskType>
	void AppendTask(TaskType&& Task)
	{
		Tasks.Add(MakeShared<std::decay_t<TaskType>>(Forward<TaskType>(Task)));
	}

protected:
	TArray<TSharedPtr<FAnimNextEvaluationTask>> Tasks;
};

// [API IEvaluate/PostEvaluate]
struct IEvaluate
{
	virtual ~IEvaluate() = default;
	virtual void PostEvaluate(FEvaluateTraversalContext& Context, const TTraitBinding<IEvaluate>& Binding) const {}
};
} // namespace UE::UAF
