#pragma once

#include "Containers/UnrealString.h"

// [KAWAII SKawaiiPhysicsNodeAuditWindow.cpp]
struct FPlatformProcess
{
	// [API FGenericPlatformProcess/ExecProcess]
	static CORE_API bool ExecProcess(const TCHAR* URL, const TCHAR* Params, int32* OutReturnCode, FString* OutStdOut, FString* OutStdErr);
};
