#pragma once

#include "CoreMinimal.h"

class FPosePlanWorker;
class UAnimInstance;
class UPosePlanAsset;
class USkeletalMeshComponent;
struct FAnimInstanceProxy;
struct FAnimationPoseData;
struct FBoneContainer;
struct FMontageEvaluationState;

/** Where a runner runs. */
struct FPosePlanHost
{
	const USkeletalMeshComponent* Mesh = nullptr;

	/** Null outside an anim instance. */
	const UAnimInstance* AnimInstance = nullptr;

	/** With none, it runs what the mesh's PosePlan component has chosen. */
	const UPosePlanAsset* Plan = nullptr;

	/** With neither a plan nor a component: true runs the stock plan, false passes the input pose through. */
	bool bDefaultToStockPlan = false;
};

/** One update. */
struct FPosePlanStep
{
	float DeltaSeconds = 0.0f;

	/** The runner's share of the final pose. It scales notifies and slots. */
	float BlendWeight = 1.0f;

	/** Its share of the root motion, which is 0 under a blend that masks the root out. */
	float RootMotionWeight = 1.0f;

	/** Receives notifies and root motion, if set. */
	FAnimInstanceProxy* Proxy = nullptr;

	/** Set only if the plan's slots are registered with the proxy, which then also receives their weights. */
	const TArray<FMontageEvaluationState>* Montages = nullptr;
};

/** What an update leaves to its caller. */
struct FPosePlanStepResult
{
	/** The weight at which to update the input pose. */
	float InputWeight = 1.0f;

	bool bHasRootMotion = false;
	FTransform RootMotion;
};

/**
 * Runs a plan for one character: all of an animation node that does not depend on the graph around it.
 * Its state is made at first use. Copying never shares or replaces that state, since nodes are copied from class defaults.
 */
class POSEPLAN_API FPosePlanRunner
{
public:
	FPosePlanRunner();
	FPosePlanRunner(const FPosePlanRunner& Other);
	FPosePlanRunner& operator=(const FPosePlanRunner& Other);
	~FPosePlanRunner();

	/** Game thread. Follows the plan, and copies parameters, commands and the owner's movement. */
	void TakeSnapshot(const FPosePlanHost& Host);

	/** Game thread. Hands over events now, which the next snapshot would otherwise do. */
	void CollectReports() const;

	/** Starts the plan again, which also mends a runner that has panicked. */
	void Restart();

	/** Forgets the earlier poses that transitions blend from. */
	void Teleport();

	/** Evaluate notices a new serial number by itself, but those wrap. */
	void SetBones(const FBoneContainer& Bones);

	FPosePlanStepResult Update(const FPosePlanStep& Step);

	/** With bHasInput, Pose holds the input on entry. */
	void Evaluate(FAnimationPoseData& Pose, bool bHasInput);

	/** The slots of the plan that the last snapshot found. */
	TConstArrayView<FName> GetSlotNames() const;

	/** Why the pose is what it is, in lines of text. */
	FString Explain() const;

private:
	FPosePlanWorker& GetWorker();

	TSharedPtr<FPosePlanWorker> Worker;
};
