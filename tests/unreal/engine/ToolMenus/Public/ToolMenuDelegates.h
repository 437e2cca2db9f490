#pragma once

#include "CoreMinimal.h"
#include "ToolMenuContext.h"

// [API FToolUIActionChoice]; its parameter is [unconfirmed]
using FToolMenuExecuteAction = TDelegate<void(const FToolMenuContext&)>;

struct FToolUIActionChoice
{
	// [API FToolUIActionChoice]
	FToolUIActionChoice(const FToolMenuExecuteAction& InExecuteAction)
		: Action(InExecuteAction)
	{
	}

private:
	friend struct FToolMenuSection;

	FToolMenuExecuteAction Action;
};
