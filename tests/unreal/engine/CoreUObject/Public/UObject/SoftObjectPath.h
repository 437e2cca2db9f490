#pragma once

#include "UObject/Object.h"

struct FSoftObjectPath
{
	// [unconfirmed]
	FSoftObjectPath() = default;
	FSoftObjectPath(const FString& InPath) : Path(InPath) {}
	explicit FSoftObjectPath(const TCHAR* InPath) : Path(InPath) {}
	FSoftObjectPath(const UObject* InObject) : Path(InObject ? InObject->GetPathName() : FString()) {}
	FString ToString() const { return Path; }
	bool IsNull() const { return Path.IsEmpty(); }
	bool IsValid() const { return !IsNull(); }
	bool operator==(const FSoftObjectPath& Other) const { return Path == Other.Path; }
	UObject* ResolveObject() const { return FindObject<UObject>(nullptr, *Path); }
	UObject* TryLoad() const { return IsNull() ? nullptr : LoadObject<UObject>(nullptr, *Path); }

private:
	FString Path;
};
