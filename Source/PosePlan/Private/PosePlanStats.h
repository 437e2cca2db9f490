#pragma once

#include "CoreMinimal.h"
#include "ProfilingDebugging/CpuProfilerTrace.h"
#include "Stats/Stats.h"

DECLARE_STATS_GROUP(TEXT("PosePlan"), STATGROUP_PosePlan, STATCAT_Advanced);

/** Times the rest of the scope as PosePlan_Step in Insights, and in `stat PosePlan`. */
#define POSEPLAN_TIME_SCOPE(Step) \
	TRACE_CPUPROFILER_EVENT_SCOPE_STR("PosePlan_" #Step); \
	DECLARE_SCOPE_CYCLE_COUNTER(TEXT(#Step), STAT_PosePlan##Step, STATGROUP_PosePlan)
