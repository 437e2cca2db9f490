#include "ToolMenus.h"

#include "StandIn/Menus.h"
#include "ToolMenu.h"

namespace
{
TMap<FName, FToolMenuExecuteAction> MenuEntries;
}

void FToolMenuSection::AddMenuEntry(const FName InName, const FText& InLabel, const FText& InToolTip, const FSlateIcon& InIcon,
	const FToolUIActionChoice& InAction, const EUserInterfaceActionType UserInterfaceActionType)
{
	MenuEntries.Add(InName, InAction.Action);
}

UToolMenus* UToolMenus::Get()
{
	static UToolMenus Menus;
	return &Menus;
}

FDelegateHandle UToolMenus::RegisterStartupCallback(const FSimpleMulticastDelegate::FDelegate& InDelegate)
{
	InDelegate.ExecuteIfBound();
	return FDelegateHandle();
}

void UToolMenus::UnregisterOwner(FToolMenuOwner Owner)
{
	MenuEntries.Reset();
}

UToolMenu* UToolMenus::ExtendMenu(const FName Name)
{
	static UToolMenu Menu;
	return &Menu;
}

bool StandIn::ClickMenuEntry(FName EntryName, const FToolMenuContext& Context)
{
	const FToolMenuExecuteAction* Action = MenuEntries.Find(EntryName);
	return Action != nullptr && Action->ExecuteIfBound(Context);
}
