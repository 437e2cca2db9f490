#pragma once

#include "Containers/StringConv.h"
#include "Containers/UnrealString.h"

// [unconfirmed]
enum class EName : uint32
{
	None
};
// [ALS AlsAnimationInstance.cpp]
inline constexpr EName NAME_None = EName::None;
// [unconfirmed]
enum EFindName
{
	FNAME_Find,
	FNAME_Add
};
// [KAWAII KawaiiPhysicsBoneConstraintsDataAsset.cpp]
enum
{
	NAME_SIZE = 1024
};

/** Names that differ only in case are one name, spelled as it was first seen: the engine's behaviour outside the editor. */
class CORE_API FName
{
public:
	// [unconfirmed]
	constexpr FName() = default;
	constexpr FName(EName) {}
	FName(const TCHAR* Name, EFindName FindType = FNAME_Add);
	FName(const ANSICHAR* Name, EFindName FindType = FNAME_Add);
	FName(int32 Len, const TCHAR* Name, EFindName FindType = FNAME_Add);
	FName(int32 Len, const UTF8CHAR* Name, EFindName FindType = FNAME_Add);
	explicit FName(const FString& Name, EFindName FindType = FNAME_Add);

	// [ALS AlsSkeletonUtility.cpp]
	FString ToString() const;
	bool IsNone() const { return Index == 0; }
	// [unconfirmed]
	bool operator==(FName Other) const { return Index == Other.Index; }
	// [API FName/FastLess]
	bool FastLess(const FName& Other) const { return Index < Other.Index; }
	friend uint32 GetTypeHash(FName Name) { return Name.Index * 0x9E3779B1U; }

private:
	uint32 Index = 0;
};
