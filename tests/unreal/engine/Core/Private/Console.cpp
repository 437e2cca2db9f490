#include "Containers/Map.h"
#include "HAL/IConsoleManager.h"

static TMap<FString, FConsoleCommandWithArgsDelegate>& ConsoleCommands()
{
	// Never destroyed, since the modules that own the commands may be unloaded first.
	static auto& Commands = *new TMap<FString, FConsoleCommandWithArgsDelegate>();
	return Commands;
}

FAutoConsoleCommand::FAutoConsoleCommand(const TCHAR* Name, const TCHAR*, const FConsoleCommandWithArgsDelegate& Command)
{
	ConsoleCommands().Add(Name, Command);
}

IConsoleManager& IConsoleManager::Get()
{
	static IConsoleManager Manager;
	return Manager;
}

bool IConsoleManager::ProcessUserConsoleInput(const TCHAR* Input, FOutputDevice&, UWorld*)
{
	TArray<FString> Words;
	FString(Input).ParseIntoArray(Words, TEXT(" "));
	const FConsoleCommandWithArgsDelegate* Command = Words.IsEmpty() ? nullptr : ConsoleCommands().Find(Words[0]);
	if (Command == nullptr)
	{
		return false;
	}
	Words.RemoveAt(0);
	return Command->ExecuteIfBound(Words);
}
