#pragma once

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "PosePlanAssetTypes.h"

/** Copies between a plan's text and the rows of its Details panel. */
namespace PosePlan
{
/** A row that is still waiting for its sequence stays, at the end. */
void ReadDetails(const FString& Text, const TArray<FPosePlanNamedAsset>& NamedAssets, TArray<FPosePlanClipEntry>& InOutClips,
	TArray<FPosePlanParameterEntry>& OutParameters);

/** Leaves the text alone, and says why in the message log, if the rows cannot be written into it. */
void WriteDetails(const TArray<FPosePlanClipEntry>& Clips, const TArray<FPosePlanParameterEntry>& Parameters, FString& InOutText);
} // namespace PosePlan
#endif
