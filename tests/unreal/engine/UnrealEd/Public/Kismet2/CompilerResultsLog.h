#pragma once

#include "CoreMinimal.h"
#include "Logging/TokenizedMessage.h"

class FCompilerResultsLog
{
public:
	// [VRM4U AnimGraphNode_VrmModifyBoneListRetarget.cpp]; its result is [unconfirmed]
	template <typename... ArgTypes>
	TSharedRef<FTokenizedMessage> Warning(const TCHAR* Format, ArgTypes... Args)
	{
		++NumWarnings;
		return Messages.Add_GetRef(FTokenizedMessage::Create(EMessageSeverity::Warning, FText::FromString(Format)));
	}

	// [API FCompilerResultsLog/Note]
	template <typename... ArgTypes>
	TSharedRef<FTokenizedMessage> Note(const TCHAR* Format, ArgTypes... Args)
	{
		return Messages.Add_GetRef(FTokenizedMessage::Create(EMessageSeverity::Info, FText::FromString(Format)));
	}

	// [unconfirmed]
	TArray<TSharedRef<FTokenizedMessage>> Messages;
	int32 NumWarnings = 0;
	bool bSilentMode = false;
};
