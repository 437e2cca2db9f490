#pragma once

#include "Containers/Array.h"
#include "Containers/UnrealString.h"
#include "Delegates/Delegate.h"

// [API IConsoleManager/ProcessUserConsoleInput]
class FOutputDevice;
class UWorld;

// [API FConsoleCommandWithArgsDelegate]
using FConsoleCommandWithArgsDelegate = TDelegate<void(const TArray<FString>&)>;

// [API FAutoConsoleCommand]
class CORE_API FAutoConsoleCommand
{
public:
	// [unconfirmed]
	FAutoConsoleCommand(const TCHAR* Name, const TCHAR* Help, const FConsoleCommandWithArgsDelegate& Command);
};

// [API IConsoleManager/ProcessUserConsoleInput]
struct CORE_API IConsoleManager
{
	bool ProcessUserConsoleInput(const TCHAR* Input, FOutputDevice& Ar, UWorld* InWorld);
	// [unconfirmed]
	static IConsoleManager& Get();
};
