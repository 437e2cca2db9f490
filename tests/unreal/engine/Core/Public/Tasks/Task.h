#pragma once

#include "Async/Async.h"
#include "StandIn/Tasks.h"
#include "Templates/SharedPointer.h"

namespace UE::Tasks
{
// [API FTaskHandle/Launch]; the values are [unconfirmed]
enum class ETaskPriority
{
	Normal,
	BackgroundNormal
};

// [DOC tasks-system-references-in-unreal-engine] Only a task without a result is needed.
class FTask
{
public:
	bool IsCompleted() const { return !Done.IsValid() || __atomic_load_n(Done.Get(), __ATOMIC_ACQUIRE); }
	bool Wait() const
	{
		while (!IsCompleted())
		{
			StandIn::HoldBackgroundTasks(false);
			StandIn::WaitForBackgroundTasks();
		}
		return true;
	}

private:
	template <typename TaskBodyType>
	friend FTask Launch(const TCHAR*, TaskBodyType&&, ETaskPriority);

	TSharedPtr<bool> Done;
};

// [DOC tasks-systems-in-unreal-engine]
template <typename TaskBodyType>
FTask Launch(const TCHAR* DebugName, TaskBodyType&& TaskBody, ETaskPriority Priority)
{
	FTask Task;
	Task.Done = MakeShared<bool>(false);
	AsyncTask(ENamedThreads::AnyThread, [Work = Forward<TaskBodyType>(TaskBody), Done = Task.Done]() mutable
	{
		Work();
		__atomic_store_n(Done.Get(), true, __ATOMIC_RELEASE);
	});
	return Task;
}
}
