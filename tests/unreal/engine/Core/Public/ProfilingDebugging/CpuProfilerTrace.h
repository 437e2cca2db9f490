#pragma once

#include "StandIn/Scopes.h"

// [ALS AlsAnimationInstance.cpp]
#define TRACE_CPUPROFILER_EVENT_SCOPE_STR(Name) const ::StandIn::FScope PREPROCESSOR_JOIN(CpuScope, __LINE__)(Name);
