#pragma once

#include "Containers/UnrealString.h"

#include <stdarg.h>

namespace StandIn
{
FString FormatList(const TCHAR* Format, va_list Arguments);
}
