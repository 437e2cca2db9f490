#pragma once

#include "CoreMinimal.h"
#include "PosePlanTestAssets.h"
#include "Templates/PimplPtr.h"

namespace PosePlanTests
{
/** Characters of the runtime with nothing of the plugin around them. */
class FCoreCrowd
{
public:
	FCoreCrowd(const TArray<uint8>& Artifact, int32 Characters);

	TArray<FTestBone> GetBones() const;

	/** Sets `swing`, and takes each character's snapshot. */
	void SetSwing(float Value);

	void UpdateAndEvaluate(int32 Character, float DeltaSeconds);

private:
	struct FState;
	TPimplPtr<FState> State;
};
} // namespace PosePlanTests
