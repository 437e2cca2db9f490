#pragma once

#include "CoreMinimal.h"

class UPosePlanAsset;

namespace PosePlan
{
/** Line ends become `\n`, so that a checkout on another platform is not a change. */
bool ReadSourceFile(const FString& Filename, FString& OutText);

/** Gives the plan this text as the contents of this file. False if it does not compile. */
bool TakeSourceText(UPosePlanAsset& Plan, const FString& Filename, const FString& Text);
}
