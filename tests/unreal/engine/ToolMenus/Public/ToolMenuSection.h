#pragma once

#include "CoreMinimal.h"
#include "Framework/Commands/UICommandInfo.h"
#include "Textures/SlateIcon.h"
#include "ToolMenuDelegates.h"

struct TOOLMENUS_API FToolMenuSection
{
	// [API FToolMenuSection/AddMenuEntry] There, the label, tooltip and icon are attributes, which these convert to.
	void AddMenuEntry(const FName InName, const FText& InLabel, const FText& InToolTip, const FSlateIcon& InIcon,
		const FToolUIActionChoice& InAction, const EUserInterfaceActionType UserInterfaceActionType = EUserInterfaceActionType::Button);
};
