#pragma once

#include "CoreTypes.h"

class FDerivedDataCacheInterface;
class ITargetPlatformManagerModule;

// [API GetDerivedDataCacheRef]
CORE_API FDerivedDataCacheInterface& GetDerivedDataCacheRef();

// [ACL ACLStatsDumpCommandlet.cpp]
CORE_API ITargetPlatformManagerModule* GetTargetPlatformManager();

namespace StandIn
{
/** Each is set by its module, which only an editor links. */
extern CORE_API FDerivedDataCacheInterface* DerivedDataCache;
extern CORE_API ITargetPlatformManagerModule* TargetPlatformManager;
}
