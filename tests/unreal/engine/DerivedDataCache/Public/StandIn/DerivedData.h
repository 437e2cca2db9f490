#pragma once

#include "Containers/UnrealString.h"

namespace StandIn
{
struct FCacheCounts
{
	int32 Hits = 0;
	int32 Misses = 0;
	int32 Puts = 0;
};

/** The calls since the last time, on keys that start with Prefix. */
DERIVEDDATACACHE_API FCacheCounts TakeCacheCounts(const FString& Prefix);

/** Cuts every entry to half its length. */
DERIVEDDATACACHE_API void DamageCache();

DERIVEDDATACACHE_API void EmptyCache();
}
