#pragma once

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "PosePlanAssetTypes.h"
#include "PosePlanBridge.h"

THIRD_PARTY_INCLUDES_START
#include "poseplan_editor.h"
THIRD_PARTY_INCLUDES_END

/** Keeps UTF-8 copies of text for as long as the bridge's rows point at them. */
class FPosePlanTextPool
{
public:
	rust::Slice<const uint8> Add(const FString& Text);

private:
	TArray<TArray<uint8>> Texts;
};

namespace PosePlan
{
rust::Slice<const uint8> ToSlice(const rust::Vec<uint8>& Bytes);
TArrayView64<const uint8> ToView(const rust::Vec<uint8>& Bytes);
TArray<FPosePlanProblem> ToProblems(const rust::Vec<poseplan::Problem>& Problems);
const FPosePlanNamedAsset* FindNamedAsset(const TArray<FPosePlanNamedAsset>& Assets, const FString& PathInText);
} // namespace PosePlan
#endif
