#pragma once

#include "UObject/Object.h"

namespace StandIn
{
/** Saves an object and the subobjects that it refers to. With a target it is cooked: the cook hooks run, and editor-only properties are
 * dropped. */
COREUOBJECT_API TArray<uint8> SaveObject(UObject& Object, const ITargetPlatform* CookTarget);
/** Loads it into Outer, in this process or another. References to other objects go by path. */
COREUOBJECT_API UObject* LoadSavedObject(const TArray<uint8>& Bytes, UObject* Outer, FName Name);
/** The packages that cooked objects have declared they depend on. A test empties it. */
COREUOBJECT_API TArray<FName>& CookBuildDependencies();
}
