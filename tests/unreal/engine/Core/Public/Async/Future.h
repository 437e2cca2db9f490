#pragma once

#include "StandIn/Tasks.h"
#include "Templates/SharedPointer.h"

enum class EAsyncExecution;

/** Only a future of void is needed. */
template <typename Result>
class TFuture
{
public:
	// [unconfirmed]
	TFuture() = default;
	TFuture(TFuture&&) = default;
	TFuture& operator=(TFuture&&) = default;
	bool IsValid() const { return Done.IsValid(); }
	bool IsReady() const { return IsValid() && __atomic_load_n(Done.Get(), __ATOMIC_ACQUIRE); }
	void Wait() const
	{
		while (IsValid() && !IsReady())
		{
			StandIn::HoldBackgroundTasks(false);
			StandIn::WaitForBackgroundTasks();
		}
	}

private:
	template <typename Callable>
	friend TFuture<std::invoke_result_t<Callable>> Async(EAsyncExecution, Callable&&);

	TSharedPtr<bool> Done;
};
