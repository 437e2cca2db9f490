#pragma once

#include "Async/TaskGraphInterfaces.h"
#include "Templates/Function.h"

// [unconfirmed]
CORE_API void AsyncTask(ENamedThreads::Type Thread, TUniqueFunction<void()> Function);
