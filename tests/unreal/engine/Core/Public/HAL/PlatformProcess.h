#pragma once

#include "Containers/UnrealString.h"

struct FPlatformProcess
{
	// [unconfirmed]
	static CORE_API bool ExecProcess(const TCHAR* URL, const TCHAR* Params, int32* OutReturnCode, FString* OutStdOut, FString* OutStdErr);
};
