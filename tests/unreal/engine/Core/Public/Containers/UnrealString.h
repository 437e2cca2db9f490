#pragma once

#include "Containers/Array.h"
#include "Misc/CString.h"

/** Like the engine's, it compares and hashes without regard to case. */
class CORE_API FString
{
public:
	// [unconfirmed]
	FString();
	FString(const FString&);
	FString(FString&&);
	FString(const TCHAR* Text);
	FString(const ANSICHAR* Text);
	~FString();
	FString& operator=(const FString&);
	FString& operator=(FString&&);
	static FString ConstructFromPtrSize(const TCHAR* Text, int32 Size);
	static FString ConstructFromPtrSize(const UTF8CHAR* Text, int32 Size);

	const TCHAR* operator*() const { return Data.IsEmpty() ? TEXT("") : Data.GetData(); }
	const TCHAR& operator[](int32 Index) const { check(Index < Len()); return Data[Index]; }
	int32 Len() const { return Data.IsEmpty() ? 0 : Data.Num() - 1; }
	bool IsEmpty() const { return Len() == 0; }
	void Empty() { Data.Empty(); }
	void Reset() { Data.Reset(); }
	const TCHAR* begin() const { return **this; }
	const TCHAR* end() const { return **this + Len(); }

	void AppendChars(const TCHAR* Text, int32 Count);
	FString& AppendChar(TCHAR Character);
	FString& operator+=(const FString& Text);
	FString& operator+=(TCHAR Character) { return AppendChar(Character); }
	friend FString operator+(FString Left, const FString& Right) { Left += Right; return Left; }
	friend CORE_API FString operator/(const FString& Left, const FString& Right);

	int32 Compare(const FString& Other, ESearchCase::Type SearchCase = ESearchCase::CaseSensitive) const;
	bool Equals(const FString& Other, ESearchCase::Type SearchCase = ESearchCase::CaseSensitive) const { return Compare(Other, SearchCase) == 0; }
	bool operator==(const FString& Other) const { return Equals(Other, ESearchCase::IgnoreCase); }
	bool operator==(const TCHAR* Other) const { return Equals(Other, ESearchCase::IgnoreCase); }
	bool operator<(const FString& Other) const { return Compare(Other, ESearchCase::IgnoreCase) < 0; }
	friend CORE_API uint32 GetTypeHash(const FString& Text);

	int32 Find(const FString& SubStr, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase, ESearchDir::Type SearchDir = ESearchDir::FromStart) const;
	bool Contains(const FString& SubStr, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase) const { return Find(SubStr, SearchCase) != INDEX_NONE; }
	bool StartsWith(const FString& Prefix, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase) const;
	bool EndsWith(const FString& Suffix, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase) const;
	bool RemoveFromStart(const FString& Prefix, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase);

	FString Mid(int32 Start, int32 Count = 0x7fffffff) const;
	FString Left(int32 Count) const { return Mid(0, Count); }
	FString Replace(const TCHAR* From, const TCHAR* To, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase) const;
	int32 ReplaceInline(const TCHAR* SearchText, const TCHAR* ReplacementText, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase);
	bool Split(const FString& InS, FString* LeftS, FString* RightS, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase, ESearchDir::Type SearchDir = ESearchDir::FromStart) const;
	int32 ParseIntoArray(TArray<FString>& OutArray, const TCHAR* Delimiter, bool bCullEmpty = true) const;
	int32 ParseIntoArrayLines(TArray<FString>& OutArray, bool bCullEmpty = true) const;

	static FString FromInt(int32 Number);
	static FString Chr(TCHAR Character) { return ConstructFromPtrSize(&Character, 1); }

	template <SIZE_T Length, typename... Types>
	static FString Printf(const TCHAR (&Format)[Length], Types... Arguments)
	{
		static_assert(StandIn::AreFormatArguments<Types...>);
		return PrintfImpl(Format, Arguments...);
	}

	template <typename Range>
	static FString Join(const Range& Items, const TCHAR* Separator)
	{
		FString Joined;
		const TCHAR* Before = TEXT("");
		for (const auto& Item : Items) { Joined += Before; Joined += Item; Before = Separator; }
		return Joined;
	}

private:
	static FString PrintfImpl(const TCHAR* Format, ...);

	TArray<TCHAR> Data;
};
