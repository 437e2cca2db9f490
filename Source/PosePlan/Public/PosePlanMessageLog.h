#pragma once

#include "CoreMinimal.h"

#if WITH_EDITOR
struct FPosePlanProblem;

namespace PosePlan
{
inline constexpr const TCHAR* MessageLogName = TEXT("PosePlan");

/** To the editor's message log, which copies them to the output log. */
POSEPLAN_API void ReportProblems(const TArray<FPosePlanProblem>& Problems);
POSEPLAN_API void ReportError(const FString& Message);
} // namespace PosePlan
#endif
