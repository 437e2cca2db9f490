#pragma once

#include "Containers/UnrealString.h"
#include "Logging/LogMacros.h"

namespace StandIn
{
struct FLogLine
{
	ELogVerbosity::Type Verbosity;
	FString Message;
};

/** While one lives, the log of every thread goes to the newest one, and not to standard error. */
class CORE_API FLogCapture
{
public:
	FLogCapture();
	~FLogCapture();
	UE_NONCOPYABLE(FLogCapture)

	TArray<FLogLine> Lines() const;

private:
	friend void Log(const TCHAR*, ELogVerbosity::Type, const FString&);

	TArray<FLogLine> Captured;
	FLogCapture* Outer;
};
}
