#pragma once

#include "CoreTypes.h"
#include "Templates/Function.h"

// [API ParallelForTemplate]; the values are [unconfirmed]
enum class EParallelForFlags
{
	None,
	Unbalanced
};

namespace StandIn
{
/** On this thread and one more. */
CORE_API void RunInParallel(int32 Num, TFunctionRef<void(int32)> Body);
}

// [API ParallelForTemplate]
template <typename FunctionType>
void ParallelForTemplate(int32 Num, const FunctionType& Body, EParallelForFlags Flags)
{
	StandIn::RunInParallel(Num, Body);
}
