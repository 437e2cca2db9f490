#pragma once

#include "CoreTypes.h"
#include "Logging/LogMacros.h"

// [CESIUM CesiumCartographicPolygon.cpp]
CORE_API DECLARE_LOG_CATEGORY_EXTERN(LogTemp, Log, All);
// [KAWAII AnimNode_KawaiiPhysicsSimulation.cpp]
extern CORE_API uint64 GFrameCounter;
// [ALS AlsAnimationInstance.cpp]
CORE_API bool IsInGameThread();
// [unconfirmed]
CORE_API bool IsRunningCookCommandlet();

#if WITH_EDITORONLY_DATA
// [KAWAII AnimNotifyState_KawaiiPhysicsAddExternalForce.cpp]
extern CORE_API bool GIsEditor;
#else
#define GIsEditor false
#endif
