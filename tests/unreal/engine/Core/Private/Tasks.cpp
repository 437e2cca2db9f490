#include "StandIn/Tasks.h"

#include "Async/Async.h"
#include "Async/ParallelFor.h"
#include "CoreGlobals.h"
#include "Misc/ScopeLock.h"

#include <pthread.h>

namespace StandIn
{
using FTask = TUniqueFunction<void()>;

static const pthread_t GameThread = pthread_self();
static FCriticalSection TasksLock;
static TArray<FTask> GameThreadTasks;
static TArray<FTask> HeldTasks;
static TArray<pthread_t> BackgroundThreads;
static bool bHoldingTasks = false;

template <typename T>
static TArray<T> TakeQueue(TArray<T>& Queue)
{
	const FScopeLock Lock(&TasksLock);
	return MoveTemp(Queue);
}

static void* RunBackgroundTask(void* Task)
{
	(*static_cast<FTask*>(Task))();
	delete static_cast<FTask*>(Task);
	return nullptr;
}

void RunInParallel(int32 Num, TFunctionRef<void(int32)> Body)
{
	int32 Next = 0;
	const auto Drain = [&]
	{
		for (int32 Index = 0; (Index = __atomic_fetch_add(&Next, 1, __ATOMIC_RELAXED)) < Num;)
		{
			Body(Index);
		}
	};
	pthread_t Helper{};
	verify(pthread_create(&Helper, nullptr, RunBackgroundTask, new FTask(Drain)) == 0);
	Drain();
	pthread_join(Helper, nullptr);
}

int32 PumpGameThread()
{
	check(IsInGameThread());
	const TArray<FTask> Tasks = TakeQueue(GameThreadTasks);
	for (const FTask& Task : Tasks)
	{
		Task();
	}
	return Tasks.Num();
}

void HoldBackgroundTasks(bool bHold)
{
	const FScopeLock Lock(&TasksLock);
	bHoldingTasks = bHold;
	for (FTask& Task : TakeQueue(HeldTasks))
	{
		AsyncTask(ENamedThreads::AnyThread, MoveTemp(Task));
	}
}

void WaitForBackgroundTasks()
{
	for (TArray<pthread_t> Threads; !(Threads = TakeQueue(BackgroundThreads)).IsEmpty();)
	{
		for (const pthread_t Thread : Threads)
		{
			pthread_join(Thread, nullptr);
		}
	}
}

void FinishTasks()
{
	HoldBackgroundTasks(false);
	do
	{
		WaitForBackgroundTasks();
	} while (PumpGameThread() > 0);
}
}

bool IsInGameThread()
{
	return pthread_equal(pthread_self(), StandIn::GameThread) != 0;
}

void AsyncTask(ENamedThreads::Type Thread, TUniqueFunction<void()> Function)
{
	using namespace StandIn;
	const FScopeLock Lock(&TasksLock);
	if (Thread == ENamedThreads::GameThread)
	{
		GameThreadTasks.Add(MoveTemp(Function));
	}
	else if (bHoldingTasks)
	{
		HeldTasks.Add(MoveTemp(Function));
	}
	else
	{
		verify(pthread_create(&BackgroundThreads.AddDefaulted_GetRef(), nullptr, RunBackgroundTask, new FTask(MoveTemp(Function))) == 0);
	}
}

static pthread_mutex_t* AsMutex(void* Bytes)
{
	return static_cast<pthread_mutex_t*>(Bytes);
}

FCriticalSection::FCriticalSection()
{
	static_assert(sizeof(Mutex) >= sizeof(pthread_mutex_t));
	pthread_mutexattr_t Attributes;
	pthread_mutexattr_init(&Attributes);
	pthread_mutexattr_settype(&Attributes, PTHREAD_MUTEX_RECURSIVE);
	pthread_mutex_init(AsMutex(Mutex), &Attributes);
}

FCriticalSection::~FCriticalSection()
{
	pthread_mutex_destroy(AsMutex(Mutex));
}
void FCriticalSection::Lock()
{
	pthread_mutex_lock(AsMutex(Mutex));
}
void FCriticalSection::Unlock()
{
	pthread_mutex_unlock(AsMutex(Mutex));
}
