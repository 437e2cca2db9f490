#include "Formatting.h"

#include "Containers/StringConv.h"

#include <stdio.h>
#include <string.h>

namespace StandIn
{
template <typename T>
static FString FormatOne(const FString& Specifier, T Value)
{
	const FTCHARToUTF8 Narrow(*Specifier);
	TArray<char> Buffer;
	Buffer.SetNumZeroed(snprintf(nullptr, 0, Narrow.Get(), Value) + 1);
	snprintf(Buffer.GetData(), Buffer.Num(), Narrow.Get(), Value);
	return FUTF8ToTCHAR(Buffer.GetData()).Get();
}

FString FormatList(const TCHAR* Format, va_list Arguments)
{
	FString Result;
	for (const TCHAR* At = Format; *At; ++At)
	{
		const bool bEscaped = *At == '%';
		At += bEscaped;
		if (!bEscaped || *At == '%')
		{
			Result += *At;
			continue;
		}
		FString Specifier = TEXT("%");
		for (; *At && strchr("-+ #0123456789.lhz*", *At); ++At)
		{
			Specifier += *At == '*' ? FString::FromInt(va_arg(Arguments, int)) : FString::Chr(*At);
		}
		checkf(*At && strchr("sdiuxXcfgep", *At), TEXT("Bad format string: %s"), Format);
		Specifier += *At;
		if (Specifier.EndsWith(TEXT("hs")))
		{
			Result += va_arg(Arguments, const ANSICHAR*);
		}
		else if (*At == 's')
		{
			Result += FormatOne(Specifier, FTCHARToUTF8(va_arg(Arguments, const TCHAR*)).Get());
		}
		else if (strchr("fge", *At))
		{
			Result += FormatOne(Specifier, va_arg(Arguments, double));
		}
		else if (*At == 'p' || Specifier.Contains(TEXT("l")) || Specifier.Contains(TEXT("z")))
		{
			Result += FormatOne(Specifier, va_arg(Arguments, int64));
		}
		else
		{
			Result += FormatOne(Specifier, va_arg(Arguments, int));
		}
	}
	return Result;
}
}

FString FString::PrintfImpl(const TCHAR* Format, ...)
{
	va_list Arguments;
	va_start(Arguments, Format);
	FString Result = StandIn::FormatList(Format, Arguments);
	va_end(Arguments);
	return Result;
}
