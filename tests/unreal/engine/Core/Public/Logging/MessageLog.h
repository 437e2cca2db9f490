#pragma once

#include "Logging/TokenizedMessage.h"
#include "UObject/NameTypes.h"

// [API FMessageLog]
/** Messages are mirrored to the log, which is all that there is of them here. */
class FMessageLog
{
public:
	FMessageLog(const FName& InLogName)
		: LogName(InLogName)
	{
	}
	CORE_API TSharedRef<FTokenizedMessage> Message(EMessageSeverity::Type InSeverity, const FText& InMessage = FText());
	TSharedRef<FTokenizedMessage> Error(const FText& InMessage = FText()) { return Message(EMessageSeverity::Error, InMessage); }
	// [KAWAII AnimNotifyState_KawaiiPhysicsAddExternalForce.cpp]
	TSharedRef<FTokenizedMessage> Warning(const FText& InMessage = FText()) { return Message(EMessageSeverity::Warning, InMessage); }
	void Notify(const FText& InMessage = FText(), EMessageSeverity::Type InSeverityFilter = EMessageSeverity::Info, bool bForce = false) {}

private:
	FName LogName;
};
