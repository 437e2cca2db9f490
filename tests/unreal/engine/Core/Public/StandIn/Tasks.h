#pragma once

#include "CoreTypes.h"

namespace StandIn
{
/** Runs what is queued for the game thread, and says how many tasks that was. */
CORE_API int32 PumpGameThread();
/** While held, background tasks queue and do not start. */
CORE_API void HoldBackgroundTasks(bool bHold);
/** Waits for the background tasks that have started. */
CORE_API void WaitForBackgroundTasks();
/** Releases any hold, then waits and pumps until no task is left. */
CORE_API void FinishTasks();
}
