#pragma once

#include "CoreTypes.h"

namespace StandIn
{
/** Bytes that FMemory has handed out and not had back. */
CORE_API int64 LiveBytes();
/** Calls of FMemory::Malloc and Realloc so far, on this thread. */
CORE_API int64 AllocationCount();
}
