#pragma once

#include "CoreMinimal.h"

struct FToolMenuContext;

namespace StandIn
{
/** False if no menu has such an entry. */
TOOLMENUS_API bool ClickMenuEntry(FName EntryName, const FToolMenuContext& Context);
}
