#pragma once

#include "Internationalization/Text.h"
#include "UObject/NameTypes.h"

// [unconfirmed]
namespace EMessageSeverity
{
enum Type : int { Error = 1, PerformanceWarning, Warning, Info };
}

/** Messages are mirrored to the log, which is all that there is of them here. */
class CORE_API FMessageLog
{
public:
	// [unconfirmed]
	FMessageLog(const FName& InLogName) : LogName(InLogName) {}
	void Error(const FText& InMessage = FText());
	void Warning(const FText& InMessage = FText());
	void Info(const FText& InMessage = FText());
	void NewPage(const FText& InLabel) {}
	void Notify(const FText& InMessage = FText(), EMessageSeverity::Type InSeverityFilter = EMessageSeverity::Info, bool bForce = false) {}

private:
	FName LogName;
};
