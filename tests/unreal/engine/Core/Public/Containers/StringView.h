#pragma once

#include "Containers/UnrealString.h"

// [unconfirmed]
class FStringView
{
public:
	FStringView(const TCHAR* InData)
		: Data(InData)
		, Size(FCString::Strlen(InData))
	{
	}
	FStringView(const FString& Other)
		: Data(*Other)
		, Size(Other.Len())
	{
	}
	const TCHAR* GetData() const { return Data; }
	int32 Len() const { return Size; }

private:
	const TCHAR* Data;
	int32 Size;
};
