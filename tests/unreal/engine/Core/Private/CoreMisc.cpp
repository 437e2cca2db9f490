#include "Misc/CoreMisc.h"

#include "Misc/AssertionMacros.h"

FDerivedDataCacheInterface* StandIn::DerivedDataCache = nullptr;
ITargetPlatformManagerModule* StandIn::TargetPlatformManager = nullptr;

FDerivedDataCacheInterface& GetDerivedDataCacheRef()
{
	check(StandIn::DerivedDataCache != nullptr);
	return *StandIn::DerivedDataCache;
}

ITargetPlatformManagerModule* GetTargetPlatformManager()
{
	return StandIn::TargetPlatformManager;
}
