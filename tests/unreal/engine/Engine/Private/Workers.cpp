#include "Workers.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace StandIn
{
namespace
{
class FWorker
{
public:
	~FWorker()
	{
		Push(std::packaged_task<void()>());
		Thread.join();
	}

	/** An empty task ends the thread. */
	void Push(std::packaged_task<void()> Task)
	{
		const std::lock_guard Lock(Mutex);
		Tasks.push_back(std::move(Task));
		HasTask.notify_one();
	}

private:
	std::packaged_task<void()> Pop()
	{
		std::unique_lock Lock(Mutex);
		HasTask.wait(Lock, [this] { return !Tasks.empty(); });
		std::packaged_task<void()> Task = std::move(Tasks.front());
		Tasks.pop_front();
		return Task;
	}

	void Run()
	{
		for (std::packaged_task<void()> Task = Pop(); Task.valid(); Task = Pop())
		{
			Task();
		}
	}

	std::mutex Mutex;
	std::condition_variable HasTask;
	std::deque<std::packaged_task<void()>> Tasks;
	std::thread Thread = std::thread([this] { Run(); });
};
}

std::future<void> RunOnWorker(TFunction<void()> Work)
{
	check(IsInGameThread());
	constexpr int32 WorkerCount = 3;
	static FWorker Workers[WorkerCount];

	// Taking turns moves one character's work between threads from frame to frame.
	static int32 Turn = 0;
	Turn = (Turn + 1) % WorkerCount;
	std::packaged_task<void()> Task(MoveTemp(Work));
	std::future<void> Done = Task.get_future();
	Workers[Turn].Push(std::move(Task));
	return Done;
}
}
