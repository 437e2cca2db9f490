#include "Containers/Map.h"
#include "Internationalization/Text.h"
#include "Misc/ScopeLock.h"
#include "StandIn/Binding.h"
#include "UObject/NameTypes.h"

namespace StandIn
{
struct FNameTable
{
	FCriticalSection Lock;
	TArray<FString> Spellings{TEXT("None")};
	TMap<FString, uint32> Indices{{TEXT("None"), 0U}, {TEXT(""), 0U}};
};

// Never destroyed, since other statics use names to the last.
static FNameTable& NameTable()
{
	static FNameTable& Table = *new FNameTable;
	return Table;
}

uint64 NextBindingId()
{
	static uint64 Last = 0;
	return __atomic_add_fetch(&Last, 1, __ATOMIC_RELAXED);
}

FName MethodName(const TCHAR* Expression)
{
	FString Name;
	verify(FString(Expression).Split(TEXT("::"), nullptr, &Name, ESearchCase::CaseSensitive, ESearchDir::FromEnd));
	return FName(Name);
}
}

FName::FName(const TCHAR* Name, EFindName FindType)
	: FName(FString(Name), FindType)
{
}
FName::FName(const ANSICHAR* Name, EFindName FindType)
	: FName(FString(Name), FindType)
{
}
FName::FName(int32 Len, const TCHAR* Name, EFindName FindType)
	: FName(FString::ConstructFromPtrSize(Name, Len), FindType)
{
}
FName::FName(int32 Len, const UTF8CHAR* Name, EFindName FindType)
	: FName(FString::ConstructFromPtrSize(Name, Len), FindType)
{
}

FName::FName(const FString& Name, EFindName FindType)
{
	checkf(Name.Len() < NAME_SIZE, TEXT("A name of %d characters is too long"), Name.Len());
	StandIn::FNameTable& Table = StandIn::NameTable();
	const FScopeLock Lock(&Table.Lock);
	if (const uint32* const Found = Table.Indices.Find(Name))
	{
		Index = *Found;
	}
	else if (FindType == FNAME_Add)
	{
		Index = Table.Indices.Add(Name, Table.Spellings.Add(Name));
	}
}

FString FName::ToString() const
{
	StandIn::FNameTable& Table = StandIn::NameTable();
	const FScopeLock Lock(&Table.Lock);
	return Table.Spellings[int32(Index)];
}

FText FText::FromString(const FString& String)
{
	FText Made;
	Made.Text = String;
	return Made;
}

FText FText::Fill(std::initializer_list<FText> Arguments) const
{
	FText Filled;
	for (const TCHAR* At = *Text; *At; ++At)
	{
		if (At[0] == '{' && uint32(At[1] - '0') < Arguments.size() && At[2] == '}')
		{
			Filled.Text += Arguments.begin()[At[1] - '0'].Text;
			At += 2;
		}
		else
		{
			Filled.Text += *At;
		}
	}
	return Filled;
}
