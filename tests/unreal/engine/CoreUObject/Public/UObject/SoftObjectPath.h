#pragma once

#include "UObject/Object.h"

// [KAWAII AnimGraphNode_KawaiiPhysics.cpp]
struct FSoftObjectPath
{
	// [unconfirmed]
	FSoftObjectPath() = default;
	FSoftObjectPath(const FString& InPath)
		: Path(InPath)
	{
	}
	explicit FSoftObjectPath(const TCHAR* InPath)
		: Path(InPath)
	{
	}
	FSoftObjectPath(const UObject* InObject)
		: Path(InObject ? InObject->GetPathName() : FString())
	{
	}
	// [KAWAII KawaiiPhysicsPresetDiffSnapshot.cpp]
	FString ToString() const { return Path; }
	// [unconfirmed]
	bool IsNull() const { return Path.IsEmpty(); }
	// [KAWAII KawaiiPhysicsEditorLibrary.cpp]
	bool IsValid() const { return !IsNull(); }
	// [unconfirmed]
	bool operator==(const FSoftObjectPath& Other) const { return Path == Other.Path; }
	// [KAWAII SKawaiiPhysicsWindScopeWindow.cpp]
	UObject* ResolveObject() const { return FindObject<UObject>(nullptr, *Path); }
	// [KAWAII KawaiiPhysicsEditorLibrary.cpp]
	UObject* TryLoad() const { return IsNull() ? nullptr : LoadObject<UObject>(nullptr, *Path); }

private:
	FString Path;
};
