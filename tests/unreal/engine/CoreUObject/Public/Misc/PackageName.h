#pragma once

#include "CoreMinimal.h"

class COREUOBJECT_API FPackageName
{
public:
	// [unconfirmed]
	static FString GetShortName(const FString& LongName);
	static FString ObjectPathToPackageName(const FString& InObjectPath);
	static bool IsValidLongPackageName(const FString& InLongPackageName, bool bIncludeReadOnlyRoots = false);
	/** Asks about the disk, where the stand-in has no packages. */
	static bool DoesPackageExist(const FString& LongPackageName) { return false; }
};
