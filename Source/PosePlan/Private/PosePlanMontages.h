#pragma once

#include "CoreMinimal.h"
#include "PosePlanBridge.h"
#include "UObject/WeakObjectPtr.h"

class UAnimMontage;
class UAnimSequenceBase;
class UPosePlanCompiled;
struct FAnimationPoseData;
struct FMontageEvaluationState;

/** The segments that montages were playing in a plan's slots at one update. */
class FPosePlanMontages
{
public:
	void Reset();

	void Read(const TArray<FMontageEvaluationState>& States, const UPosePlanCompiled& Plan, bool bExtractsRootMotion);

	rust::Slice<const poseplan::MontageClip> GetClips() const;

	/** False, with nothing written, if the montage has gone since the update. */
	bool Sample(int32 Clip, double Phase, FAnimationPoseData& OutPose) const;

private:
	/** Weak, since the engine decides how long a montage lives. */
	struct FSource
	{
		TWeakObjectPtr<const UAnimMontage> Montage;
		TWeakObjectPtr<const UAnimSequenceBase> Asset;
		float MontagePosition = 0.0f;
		bool bLockRoot = false;
	};

	TArray<poseplan::MontageClip> Clips;
	TArray<FSource> Sources;
};
