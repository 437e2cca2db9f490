#pragma once

namespace StandIn
{
/** What IsRunningCommandlet and IsRunningCookCommandlet answer. */
extern CORE_API bool bRunningCommandlet;
extern CORE_API bool bRunningCook;
}
