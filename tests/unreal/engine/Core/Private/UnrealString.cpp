#include "Containers/UnrealString.h"

#include "Containers/StringConv.h"
#include "Math/UnrealMathUtility.h"

#include <stdlib.h>

static TCHAR FoldCase(TCHAR Character, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase)
{
	return SearchCase == ESearchCase::IgnoreCase && Character >= 'A' && Character <= 'Z' ? TCHAR(Character + ('a' - 'A')) : Character;
}

int32 FCString::Strlen(const TCHAR* String)
{
	int32 Length = 0;
	while (String[Length])
	{
		++Length;
	}
	return Length;
}

int32 FCString::Atoi(const TCHAR* String)
{
	return int32(strtol(TCHAR_TO_UTF8(String), nullptr, 10));
}
double FCString::Atod(const TCHAR* String)
{
	return strtod(TCHAR_TO_UTF8(String), nullptr);
}

FString::FString() = default;
FString::FString(const FString&) = default;
FString::FString(FString&&) = default;
FString::~FString() = default;
FString& FString::operator=(const FString&) = default;
FString& FString::operator=(FString&&) = default;
FString::FString(const TCHAR* Text)
{
	AppendChars(Text, Text ? FCString::Strlen(Text) : 0);
}

// Narrow text is ASCII to the engine, never UTF-8.
FString::FString(const ANSICHAR* Text)
{
	for (; *Text; ++Text)
	{
		AppendChar(uint8(*Text) < 0x80 ? *Text : '?');
	}
}

FString FString::ConstructFromPtrSize(const TCHAR* Text, int32 Size)
{
	FString Made;
	Made.AppendChars(Text, Size);
	return Made;
}

FString FString::ConstructFromPtrSize(const UTF8CHAR* Text, int32 Size)
{
	const FUTF8ToTCHAR Wide(Text, Size);
	return ConstructFromPtrSize(Wide.Get(), Wide.Length());
}

FString FString::FromInt(int32 Number)
{
	return Printf(TEXT("%d"), Number);
}

void FString::AppendChars(const TCHAR* Text, int32 Count)
{
	if (Count > 0)
	{
		const int32 Start = Len();
		Data.SetNumUninitialized(Start + Count + 1);
		FMemory::Memcpy(&Data[Start], Text, Count * sizeof(TCHAR));
		Data.Last() = 0;
	}
}

FString& FString::AppendChar(TCHAR Character)
{
	AppendChars(&Character, 1);
	return *this;
}
FString& FString::operator+=(const FString& Text)
{
	AppendChars(*Text, Text.Len());
	return *this;
}

FString operator/(const FString& Left, const FString& Right)
{
	return Left.IsEmpty() || Left.EndsWith(TEXT("/")) || Right.StartsWith(TEXT("/")) ? Left + Right : Left + TEXT("/") + Right;
}

int32 FString::Compare(const FString& Other, ESearchCase::Type SearchCase) const
{
	for (const TCHAR *A = **this, *B = *Other;; ++A, ++B)
	{
		const int32 Difference = FoldCase(*A, SearchCase) - FoldCase(*B, SearchCase);
		if (Difference != 0 || !*A)
		{
			return Difference;
		}
	}
}

uint32 GetTypeHash(const FString& Text)
{
	uint32 Hash = 2166136261U;
	for (const TCHAR Character : Text)
	{
		Hash = (Hash ^ FoldCase(Character)) * 16777619U;
	}
	return Hash;
}

static bool MatchesAt(const FString& Text, int32 Start, const FString& Part, ESearchCase::Type SearchCase)
{
	bool bMatches = Start >= 0 && Start + Part.Len() <= Text.Len();
	for (int32 Index = 0; bMatches && Index < Part.Len(); ++Index)
	{
		bMatches = FoldCase(Text[Start + Index], SearchCase) == FoldCase(Part[Index], SearchCase);
	}
	return bMatches;
}

int32 FString::Find(const FString& SubStr, ESearchCase::Type SearchCase, ESearchDir::Type SearchDir) const
{
	const int32 LastStart = Len() - SubStr.Len();
	for (int32 Step = 0; Step <= LastStart; ++Step)
	{
		const int32 Start = SearchDir == ESearchDir::FromStart ? Step : LastStart - Step;
		if (MatchesAt(*this, Start, SubStr, SearchCase))
		{
			return Start;
		}
	}
	return INDEX_NONE;
}

bool FString::StartsWith(const FString& Prefix, ESearchCase::Type SearchCase) const
{
	return !Prefix.IsEmpty() && MatchesAt(*this, 0, Prefix, SearchCase);
}
bool FString::EndsWith(const FString& Suffix, ESearchCase::Type SearchCase) const
{
	return !Suffix.IsEmpty() && MatchesAt(*this, Len() - Suffix.Len(), Suffix, SearchCase);
}

bool FString::RemoveFromStart(const FString& Prefix, ESearchCase::Type SearchCase)
{
	const bool bFound = StartsWith(Prefix, SearchCase);
	if (bFound)
	{
		*this = Mid(Prefix.Len());
	}
	return bFound;
}

FString FString::Mid(int32 Start, int32 Count) const
{
	Start = FMath::Clamp(Start, 0, Len());
	return ConstructFromPtrSize(**this + Start, FMath::Min(Count, Len() - Start));
}

static TArray<FString> SplitAll(const FString& Text, const FString& Delimiter, ESearchCase::Type SearchCase)
{
	check(!Delimiter.IsEmpty());
	TArray<FString> Parts;
	int32 Start = 0;
	for (int32 Index = 0; Index < Text.Len(); ++Index)
	{
		if (Index >= Start && MatchesAt(Text, Index, Delimiter, SearchCase))
		{
			Parts.Add(Text.Mid(Start, Index - Start));
			Start = Index + Delimiter.Len();
		}
	}
	Parts.Add(Text.Mid(Start));
	return Parts;
}

FString FString::Replace(const TCHAR* From, const TCHAR* To, ESearchCase::Type SearchCase) const
{
	return Join(SplitAll(*this, From, SearchCase), To);
}

int32 FString::ReplaceInline(const TCHAR* SearchText, const TCHAR* ReplacementText, ESearchCase::Type SearchCase)
{
	const TArray<FString> Parts = SplitAll(*this, SearchText, SearchCase);
	*this = Join(Parts, ReplacementText);
	return Parts.Num() - 1;
}

bool FString::Split(const FString& InS, FString* LeftS, FString* RightS, ESearchCase::Type SearchCase, ESearchDir::Type SearchDir) const
{
	const int32 At = Find(InS, SearchCase, SearchDir);
	if (At == INDEX_NONE)
	{
		return false;
	}
	const FString Whole = *this;
	if (LeftS)
	{
		*LeftS = Whole.Left(At);
	}
	if (RightS)
	{
		*RightS = Whole.Mid(At + InS.Len());
	}
	return true;
}

int32 FString::ParseIntoArray(TArray<FString>& OutArray, const TCHAR* Delimiter, bool bCullEmpty) const
{
	OutArray = SplitAll(*this, Delimiter, ESearchCase::CaseSensitive);
	OutArray.RemoveAll([this, bCullEmpty](const FString& Part) { return (bCullEmpty || IsEmpty()) && Part.IsEmpty(); });
	return OutArray.Num();
}

int32 FString::ParseIntoArrayLines(TArray<FString>& OutArray, bool bCullEmpty) const
{
	return Replace(TEXT("\r\n"), TEXT("\n")).ParseIntoArray(OutArray, TEXT("\n"), bCullEmpty);
}
