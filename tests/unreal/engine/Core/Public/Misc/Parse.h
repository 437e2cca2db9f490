#pragma once

#include "Containers/UnrealString.h"

struct FParse
{
	// [unconfirmed]
	static CORE_API bool Value(const TCHAR* Stream, const TCHAR* Match, FString& Value, bool bShouldStopOnSeparator = true);
};
