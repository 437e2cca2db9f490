#pragma once

#include "CoreTypes.h"

// [API FToolMenuSection/AddMenuEntry]; the value is [unconfirmed]
enum class EUserInterfaceActionType : uint8
{
	Button,
};
