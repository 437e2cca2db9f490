#pragma once

#include "UObject/NameTypes.h"

class IModuleInterface;

namespace StandIn
{
/** Starts every linked module, each after those that it links. */
CORE_API void StartModules();
/** Finishes outstanding tasks, then shuts the modules down in reverse. */
CORE_API void ShutdownModules();

CORE_API bool RegisterModule(const char* Name, IModuleInterface* (*Create)());
CORE_API IModuleInterface& StartModule(FName Name);
CORE_API IModuleInterface* FindStartedModule(FName Name);
}
