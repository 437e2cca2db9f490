#pragma once

#include "Containers/UnrealString.h"

class CORE_API FPaths
{
public:
	// [unconfirmed]
	static FString AutomationTransientDir() { return ProjectDir() + TEXT("Saved/Automation/Tmp/"); }
	static FString ProjectDir();
	static FString ProjectContentDir() { return ProjectDir() + TEXT("Content/"); }
	static bool ValidatePath(const FString& InPath);
	static FString ConvertRelativePathToFull(const FString& BasePath, const FString& InPath) { return InPath.StartsWith(TEXT("/")) ? InPath : BasePath / InPath; }
	static FString ConvertRelativePathToFull(const FString& InPath);
	static bool FileExists(const FString& InPath);
	static FString GetPath(const FString& InPath);
	static FString GetCleanFilename(const FString& InPath);
	static FString GetBaseFilename(const FString& InPath);
	template <typename... Types>
	static FString Combine(const Types&... InPaths) { return (FString() / ... / FString(InPaths)); }
};
