#pragma once

#include "CoreTypes.h"

#include <type_traits>

namespace StandIn
{
/** The engine passes only these through a format string: an FString needs its `*`. */
template <typename... Types>
inline constexpr bool AreFormatArguments = std::conjunction_v<std::is_scalar<Types>...>;

/** Both return false. A fatal failure ends the process; any other logs an error, which fails the running spec. */
CORE_API bool ReportFailure(bool bFatal, const char* Expression, const char* File, int32 Line, const TCHAR* Format, ...);
[[noreturn]] CORE_API void FailCheck(const char* Expression, const char* File, int32 Line);

template <SIZE_T Length, typename... Types>
bool Fail(bool bFatal, const char* Expression, const char* File, int32 Line, const TCHAR (&Format)[Length], Types... Arguments)
{
	static_assert(AreFormatArguments<Types...>);
	return ReportFailure(bFatal, Expression, File, Line, Format, Arguments...);
}
}
