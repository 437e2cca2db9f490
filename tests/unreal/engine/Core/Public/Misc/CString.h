#pragma once

#include "CoreTypes.h"
#include "Misc/Char.h"

// [unconfirmed]
namespace ESearchCase
{
enum Type { CaseSensitive, IgnoreCase };
}

namespace ESearchDir
{
enum Type { FromStart, FromEnd };
}

struct FCString
{
	// [unconfirmed]
	static CORE_API int32 Strlen(const TCHAR* String);
	static CORE_API int32 Atoi(const TCHAR* String);
	static CORE_API double Atod(const TCHAR* String);
};
