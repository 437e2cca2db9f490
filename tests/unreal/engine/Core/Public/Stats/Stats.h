#pragma once

#include "ProfilingDebugging/CpuProfilerTrace.h"

// [ALS AlsUtility.h]
#define DECLARE_STATS_GROUP(Description, Group, Category) \
	struct FStatGroup_##Group \
	{ \
	};
// [KAWAII KawaiiPhysicsExternalForce_Basic.cpp]
#define DECLARE_CYCLE_STAT(Description, Stat, Group) \
	struct FStat_##Stat : FStatGroup_##Group \
	{ \
	};
#define SCOPE_CYCLE_COUNTER(Stat) const ::StandIn::FScope CycleCount_##Stat(((void)sizeof(FStat_##Stat), #Stat));
// [ALS AlsAnimationInstance.cpp]
#define DECLARE_SCOPE_CYCLE_COUNTER(Description, Stat, Group) DECLARE_CYCLE_STAT(Description, Stat, Group) SCOPE_CYCLE_COUNTER(Stat)

// [API UTickableWorldSubsystem/GetStatId]
struct TStatId
{
};
// [unconfirmed]
#define RETURN_QUICK_DECLARE_CYCLE_STAT(Stat, Group) return (void)sizeof(FStatGroup_##Group), TStatId();
