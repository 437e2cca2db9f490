#pragma once

#include "Containers/UnrealString.h"

struct FPlatformMisc
{
	// [unconfirmed]
	static CORE_API FString GetEnvironmentVariable(const TCHAR* VariableName);
};
