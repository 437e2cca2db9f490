#pragma once

#include "Containers/UnrealString.h"

// [KAWAII KawaiiPhysicsEdStyle.cpp]
class CORE_API FPaths
{
public:
	// [unconfirmed]
	static FString AutomationTransientDir() { return ProjectDir() + TEXT("Saved/Automation/Tmp/"); }
	static FString ProjectSavedDir() { return ProjectDir() + TEXT("Saved/"); }
	// [CESIUM TileLoadingSoakTest.cpp]
	static FString ProjectDir();
	// [GLTF glTFRuntimeParser.cpp]
	static FString ProjectContentDir() { return ProjectDir() + TEXT("Content/"); }
	// [API FPaths/ValidatePath]
	static bool ValidatePath(const FString& InPath);
	// [CESIUM CesiumSourceControl.cpp]
	static FString ConvertRelativePathToFull(const FString& BasePath, const FString& InPath)
	{
		return InPath.StartsWith(TEXT("/")) ? InPath : BasePath / InPath;
	}
	static FString ConvertRelativePathToFull(const FString& InPath);
	// [GLTF glTFRuntimeParser.cpp]
	static bool FileExists(const FString& InPath);
	static FString GetPath(const FString& InPath);
	// [CESIUM CesiumSourceControl.cpp]
	static FString GetCleanFilename(const FString& InPath);
	// [GLTF glTFRuntimeParser.cpp]
	template <typename... Types>
	static FString Combine(const Types&... InPaths)
	{
		return (FString() / ... / FString(InPaths));
	}
};
