#pragma once

#include "Internationalization/Text.h"
#include "Templates/SharedPointer.h"

namespace EMessageSeverity
{
// [unconfirmed]
enum Type : int
{
	Error = 1,
	PerformanceWarning,
	Warning,
	Info
};
}

// [unconfirmed]
class FTokenizedMessage
{
public:
	static TSharedRef<FTokenizedMessage> Create(EMessageSeverity::Type InSeverity, const FText& InMessageText = FText())
	{
		const TSharedRef<FTokenizedMessage> Message = MakeShared<FTokenizedMessage>();
		Message->Text = InMessageText;
		return Message;
	}
	FText ToText() const { return Text; }

private:
	FText Text;
};
