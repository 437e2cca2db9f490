#pragma once

#include "Async/TaskGraphInterfaces.h"
#include "Templates/Function.h"

// [CESIUM CesiumEditorSubLevelMutex.cpp]
CORE_API void AsyncTask(ENamedThreads::Type Thread, TUniqueFunction<void()> Function);
