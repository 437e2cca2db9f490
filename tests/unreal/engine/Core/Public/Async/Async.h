#pragma once

#include "Async/Future.h"
#include "Async/TaskGraphInterfaces.h"
#include "Templates/Function.h"

// [unconfirmed]
CORE_API void AsyncTask(ENamedThreads::Type Thread, TUniqueFunction<void()> Function);

enum class EAsyncExecution { ThreadPool };

template <typename Callable>
TFuture<std::invoke_result_t<Callable>> Async(EAsyncExecution Execution, Callable&& Function)
{
	TFuture<void> Future;
	Future.Done = MakeShared<bool>(false);
	AsyncTask(ENamedThreads::AnyThread, [Work = Forward<Callable>(Function), Done = Future.Done]() mutable
	{
		Work();
		__atomic_store_n(Done.Get(), true, __ATOMIC_RELEASE);
	});
	return Future;
}
