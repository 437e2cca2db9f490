#include "Containers/StringConv.h"
#include "CoreGlobals.h"
#include "HAL/FileManager.h"
#include "HAL/PlatformMisc.h"
#include "HAL/PlatformProcess.h"
#include "HAL/PlatformTime.h"
#include "Misc/FileHelper.h"
#include "Misc/Guid.h"
#include "Misc/Parse.h"
#include "Misc/Paths.h"
#include "StandIn/Process.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

uint64 GFrameCounter = 0;
#if WITH_EDITORONLY_DATA
bool GIsEditor = true;
#endif
bool StandIn::bRunningCook = false;

bool IsRunningCookCommandlet()
{
	return StandIn::bRunningCook;
}

FGuid FGuid::NewGuid()
{
	FGuid Guid;
	verify(getentropy(&Guid, sizeof(Guid)) == 0);
	return Guid;
}

FString FPlatformMisc::GetEnvironmentVariable(const TCHAR* VariableName)
{
	const char* const Value = getenv(TCHAR_TO_UTF8(VariableName));
	return UTF8_TO_TCHAR(Value ? Value : "");
}

double FPlatformTime::Seconds()
{
	timespec Now = {};
	clock_gettime(CLOCK_MONOTONIC, &Now);
	return double(Now.tv_sec) + double(Now.tv_nsec) * 1e-9;
}

/** Reads up to the first of Stops that is outside quotation marks, and drops the marks. */
static FString ReadWord(const TCHAR*& At, const FString& Stops)
{
	FString Word;
	for (bool bQuoted = false; *At && (bQuoted || !Stops.Contains(FString::Chr(*At))); ++At)
	{
		if (*At == '"')
		{
			bQuoted = !bQuoted;
		}
		else
		{
			Word += *At;
		}
	}
	return Word;
}

bool FParse::Value(const TCHAR* Stream, const TCHAR* Match, FString& Value, bool bShouldStopOnSeparator)
{
	FString Rest;
	if (!FString(Stream).Split(Match, nullptr, &Rest))
	{
		return false;
	}
	const TCHAR* At = *Rest;
	Value = ReadWord(At, bShouldStopOnSeparator ? TEXT(" \t,)") : TEXT(" \t"));
	return true;
}

bool FPlatformProcess::ExecProcess(const TCHAR* URL, const TCHAR* Params, int32* OutReturnCode, FString* OutStdOut, FString* OutStdErr)
{
	TArray<FString> Words{URL};
	while (*Params)
	{
		if (*Params == ' ')
		{
			++Params;
		}
		else
		{
			Words.Add(ReadWord(Params, TEXT(" ")));
		}
	}
	TArray<TArray<char>> Storage;
	TArray<char*> Arguments;
	for (const FString& Word : Words)
	{
		const FTCHARToUTF8 Narrow(*Word);
		Arguments.Add(Storage.Emplace_GetRef(Narrow.Get(), Narrow.Length() + 1).GetData());
	}
	Arguments.Add(nullptr);

	const FString Folder = FPaths::AutomationTransientDir() / FGuid::NewGuid().ToString();
	const FString Files[] = {Folder / TEXT("out"), Folder / TEXT("err")};
	IFileManager::Get().MakeDirectory(*Folder, true);
	posix_spawn_file_actions_t Actions;
	posix_spawn_file_actions_init(&Actions);
	posix_spawn_file_actions_addopen(&Actions, STDOUT_FILENO, TCHAR_TO_UTF8(*Files[0]), O_WRONLY | O_CREAT, 0600);
	posix_spawn_file_actions_addopen(&Actions, STDERR_FILENO, TCHAR_TO_UTF8(*Files[1]), O_WRONLY | O_CREAT, 0600);
	pid_t Child = 0;
	int Status = 0;
	const bool bRan =
		posix_spawn(&Child, Arguments[0], &Actions, nullptr, Arguments.GetData(), environ) == 0 && waitpid(Child, &Status, 0) == Child;
	posix_spawn_file_actions_destroy(&Actions);

	if (OutReturnCode)
	{
		*OutReturnCode = bRan && WIFEXITED(Status) ? WEXITSTATUS(Status) : -1;
	}
	if (OutStdOut)
	{
		FFileHelper::LoadFileToString(*OutStdOut, *Files[0]);
	}
	if (OutStdErr)
	{
		FFileHelper::LoadFileToString(*OutStdErr, *Files[1]);
	}
	IFileManager::Get().DeleteDirectory(*Folder, false, true);
	return bRan;
}
