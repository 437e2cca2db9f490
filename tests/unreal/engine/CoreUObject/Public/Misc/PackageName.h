#pragma once

#include "CoreMinimal.h"

// [CESIUM CesiumGeoreference.cpp]
class COREUOBJECT_API FPackageName
{
public:
	static FString GetShortName(const FString& LongName);
	// [API FPackageName]
	static FString ObjectPathToPackageName(const FString& InObjectPath);
	static bool IsValidLongPackageName(const FString& InLongPackageName, bool bIncludeReadOnlyRoots = false);
	/** Asks about the disk, where the stand-in has no packages. */
	static bool DoesPackageExist(const FString& LongPackageName) { return false; }
};
