#pragma once

#include "CoreMinimal.h"
#include "Logging/LogMacros.h"

POSEPLAN_API DECLARE_LOG_CATEGORY_EXTERN(LogPosePlan, Log, All);
