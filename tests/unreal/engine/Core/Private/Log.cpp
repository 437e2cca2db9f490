#include "StandIn/Log.h"

#include "Containers/Map.h"
#include "CoreGlobals.h"
#include "Formatting.h"
#include "Logging/MessageLog.h"
#include "Misc/ScopeLock.h"
#include "StandIn/Scopes.h"

#include <stdio.h>
#include <stdlib.h>

DEFINE_LOG_CATEGORY(LogTemp);

namespace StandIn
{
static FCriticalSection LogLock;
static FLogCapture* NewestCapture = nullptr;
static TMap<FString, int32> ScopeCounts[2];
bool bRecordingScopes = false;

void Log(const TCHAR* Category, ELogVerbosity::Type Verbosity, const FString& Message)
{
	const FScopeLock Lock(&LogLock);
	if (NewestCapture && Verbosity != ELogVerbosity::Fatal)
	{
		NewestCapture->Captured.Add({Verbosity, Message});
		return;
	}
	constexpr const char* Labels[] = {"", "Fatal: ", "Error: ", "Warning: ", "", "", "", ""};
	fflush(stdout);
	fprintf(stderr, "%s: %s%s\n", TCHAR_TO_UTF8(Category), Labels[Verbosity], TCHAR_TO_UTF8(*Message));
	if (Verbosity == ELogVerbosity::Fatal)
	{
		abort();
	}
}

FLogCapture::FLogCapture()
{
	const FScopeLock Lock(&LogLock);
	Outer = NewestCapture;
	NewestCapture = this;
}

FLogCapture::~FLogCapture()
{
	const FScopeLock Lock(&LogLock);
	NewestCapture = Outer;
}

TArray<FLogLine> FLogCapture::Lines() const
{
	const FScopeLock Lock(&LogLock);
	return Captured;
}

bool ReportFailure(bool bFatal, const char* Expression, const char* File, int32 Line, const TCHAR* Format, ...)
{
	va_list Arguments;
	va_start(Arguments, Format);
	const FString Detail = FormatList(Format, Arguments);
	va_end(Arguments);
	Log(TEXT("LogCore"), bFatal ? ELogVerbosity::Fatal : ELogVerbosity::Error,
		FString::Printf(TEXT("%hs:%d: %hs failed: %hs %s"), File, Line, bFatal ? "check" : "ensure", Expression, *Detail));
	return false;
}

void FailCheck(const char* Expression, const char* File, int32 Line)
{
	ReportFailure(true, Expression, File, Line, TEXT(""));
	abort();
}

void StartRecordingScopes()
{
	for (TMap<FString, int32>& Counts : ScopeCounts)
	{
		Counts.Empty();
	}
	bRecordingScopes = true;
}

void StopRecordingScopes()
{
	bRecordingScopes = false;
}

void RecordScope(const char* Name)
{
	const FScopeLock Lock(&LogLock);
	++ScopeCounts[IsInGameThread()].FindOrAdd(Name);
}

int32 CountScopes(const char* Name, bool bOnGameThread)
{
	const FScopeLock Lock(&LogLock);
	return ScopeCounts[bOnGameThread].FindRef(Name);
}
}

TSharedRef<FTokenizedMessage> FMessageLog::Message(EMessageSeverity::Type InSeverity, const FText& InMessage)
{
	const ELogVerbosity::Type Verbosity = InSeverity == EMessageSeverity::Error ? ELogVerbosity::Error
		: InSeverity == EMessageSeverity::Info                                  ? ELogVerbosity::Log
																				: ELogVerbosity::Warning;
	StandIn::Log(*LogName.ToString(), Verbosity, InMessage.ToString());
	return FTokenizedMessage::Create(InSeverity, InMessage);
}
