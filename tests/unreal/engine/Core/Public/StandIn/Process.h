#pragma once

namespace StandIn
{
/** What IsRunningCommandlet, IsRunningCookCommandlet and IsRunningDedicatedServer answer. */
extern CORE_API bool bRunningCommandlet;
extern CORE_API bool bRunningCook;
extern CORE_API bool bRunningDedicatedServer;
}
