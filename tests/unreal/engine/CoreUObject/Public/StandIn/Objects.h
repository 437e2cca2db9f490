#pragma once

#include "UObject/Object.h"

namespace StandIn
{
/** Every object of a class that has not been freed, class defaults apart. */
COREUOBJECT_API TArray<UObject*> ObjectsOfClass(const UClass* Class);
}
