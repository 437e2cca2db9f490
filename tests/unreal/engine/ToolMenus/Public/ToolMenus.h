#pragma once

#include "CoreMinimal.h"

class UToolMenu;

// [API FToolMenuOwnerScoped]; its constructor is [unconfirmed]
struct FToolMenuOwner
{
	FToolMenuOwner(const void* InPointer) {}
};

// [API FToolMenuOwnerScoped]
struct FToolMenuOwnerScoped
{
	FToolMenuOwnerScoped(const FToolMenuOwner InOwner) {}
	~FToolMenuOwnerScoped() {}
};

class TOOLMENUS_API UToolMenus
{
public:
	// [API UToolMenus/UnRegisterStartupCallback]
	static void UnRegisterStartupCallback(const void* UserPointer) {}

	// [unconfirmed]
	static UToolMenus* Get();
	static FDelegateHandle RegisterStartupCallback(const FSimpleMulticastDelegate::FDelegate& InDelegate);
	static void UnregisterOwner(FToolMenuOwner Owner);
	UToolMenu* ExtendMenu(const FName Name);
};
