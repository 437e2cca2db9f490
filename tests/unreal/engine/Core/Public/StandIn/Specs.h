#pragma once

#include "Containers/UnrealString.h"

namespace StandIn
{
/** Runs the cases whose full name contains Filter, and prints each result. Returns how many failed, or 1 if none matched. */
CORE_API int32 RunSpecs(const FString& Filter);
}
