#pragma once

namespace StandIn
{
/** What IsRunningCookCommandlet answers. */
extern CORE_API bool bRunningCook;
}
