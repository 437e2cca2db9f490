#pragma once

#include "Containers/UnrealString.h"

// [ALS AlsMacros.cpp]
struct FPlatformMisc
{
	// [unconfirmed]
	static CORE_API FString GetEnvironmentVariable(const TCHAR* VariableName);
};
