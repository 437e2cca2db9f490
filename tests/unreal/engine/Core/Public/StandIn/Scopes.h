#pragma once

#include "CoreTypes.h"

namespace StandIn
{
extern CORE_API bool bRecordingScopes;

/** Forgets earlier counts. Call both while no other thread is at work. */
CORE_API void StartRecordingScopes();
CORE_API void StopRecordingScopes();
/** How often a profiler scope or cycle stat was entered, on the game thread or off it. */
CORE_API int32 CountScopes(const char* Name, bool bOnGameThread);
CORE_API void RecordScope(const char* Name);

struct FScope
{
	explicit FScope(const char* Name)
	{
		if (UNLIKELY(bRecordingScopes))
		{
			RecordScope(Name);
		}
	}
};
}
