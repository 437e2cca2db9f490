#include "Containers/StringConv.h"

#include <string.h>

FTCHARToUTF8::FTCHARToUTF8(const TCHAR* Source)
	: FTCHARToUTF8(Source, FCString::Strlen(Source))
{
}

FTCHARToUTF8::FTCHARToUTF8(const TCHAR* Source, int32 SourceLen)
{
	for (int32 Index = 0; Index < SourceLen; ++Index)
	{
		uint32 Point = Source[Index];
		if (Point >> 10 == 0x36 && Index + 1 < SourceLen && Source[Index + 1] >> 10 == 0x37)
		{
			Point = 0x10000 + ((Point & 0x3ff) << 10 | (Source[++Index] & 0x3ff));
		}
		else if (Point >> 11 == 0x1b)
		{
			Point = '?';
		}
		const int32 Trailing = (Point >= 0x80) + (Point >= 0x800) + (Point >= 0x10000);
		constexpr uint32 Leads[] = {0, 0xc0, 0xe0, 0xf0};
		Converted.Add(ANSICHAR(Leads[Trailing] | Point >> 6 * Trailing));
		for (int32 Left = Trailing - 1; Left >= 0; --Left)
		{
			Converted.Add(ANSICHAR(0x80 | (Point >> 6 * Left & 0x3f)));
		}
	}
	Converted.Add(0);
}

FUTF8ToTCHAR::FUTF8ToTCHAR(const ANSICHAR* Source)
	: FUTF8ToTCHAR(Source, int32(strlen(Source)))
{
}

FUTF8ToTCHAR::FUTF8ToTCHAR(const ANSICHAR* Source, int32 SourceLen)
{
	for (int32 Index = 0; Index < SourceLen;)
	{
		uint32 Point = uint8(Source[Index++]);
		const bool bStray = Point >> 6 == 2;
		int32 Trailing = (Point >= 0xc0) + (Point >= 0xe0) + (Point >= 0xf0);
		Point &= Trailing ? 0x3f >> Trailing : 0x7f;
		for (; Trailing > 0 && Index < SourceLen && uint8(Source[Index]) >> 6 == 2; --Trailing)
		{
			Point = Point << 6 | (Source[Index++] & 0x3f);
		}
		if (bStray || Trailing > 0)
		{
			Converted.Add('?');
		}
		else if (Point >= 0x10000)
		{
			Converted.Append({TCHAR(0xd800 + ((Point - 0x10000) >> 10)), TCHAR(0xdc00 + (Point & 0x3ff))});
		}
		else
		{
			Converted.Add(TCHAR(Point));
		}
	}
	Converted.Add(0);
}
