#pragma once

#include "CoreMinimal.h"

namespace PosePlanTests
{
/** Two blended clips in which every bone and curve moves, an idle tracks layer and slot, and bound parameters. */
TArray<uint8> CookBenchPlan(int32 NumBones, int32 NumCurves);
} // namespace PosePlanTests
