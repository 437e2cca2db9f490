#pragma once

#include "Containers/UnrealString.h"

// [KAWAII KawaiiPhysicsAuditCommandlet.cpp]
struct FParse
{
	static CORE_API bool Value(const TCHAR* Stream, const TCHAR* Match, FString& Value, bool bShouldStopOnSeparator = true);
};
