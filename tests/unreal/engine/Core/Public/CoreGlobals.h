#pragma once

#include "CoreTypes.h"
#include "Logging/LogMacros.h"

// [unconfirmed]
CORE_API DECLARE_LOG_CATEGORY_EXTERN(LogTemp, Log, All);
extern CORE_API uint64 GFrameCounter;
CORE_API bool IsInGameThread();
CORE_API bool IsRunningCookCommandlet();

#if WITH_EDITORONLY_DATA
extern CORE_API bool GIsEditor;
#else
#define GIsEditor false
#endif
