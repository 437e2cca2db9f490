#pragma once

#include "Async/Async.h"

namespace UE::Tasks
{
// [API FTaskHandle/Launch]; the values are [unconfirmed]
enum class ETaskPriority { Normal, BackgroundNormal };

// [DOC tasks-system-references-in-unreal-engine] Only a task without a result is needed.
class FTask
{
public:
	bool IsCompleted() const { return !Future.IsValid() || Future.IsReady(); }
	bool Wait() const
	{
		Future.Wait();
		return true;
	}

private:
	template <typename TaskBodyType>
	friend FTask Launch(const TCHAR*, TaskBodyType&&, ETaskPriority);

	TFuture<void> Future;
};

// [DOC tasks-systems-in-unreal-engine]
template <typename TaskBodyType>
FTask Launch(const TCHAR* DebugName, TaskBodyType&& TaskBody, ETaskPriority Priority)
{
	FTask Task;
	Task.Future = Async(EAsyncExecution::ThreadPool, Forward<TaskBodyType>(TaskBody));
	return Task;
}
}
