#include "MessageLogModule.h"

#include "Modules/ModuleManager.h"

IMPLEMENT_MODULE(FMessageLogModule, MessageLog)
