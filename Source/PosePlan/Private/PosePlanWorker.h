#pragma once

#include "Animation/AnimNotifyQueue.h"
#include "CoreMinimal.h"
#include "HAL/CriticalSection.h"
#include "PosePlanBridge.h"
#include "PosePlanCompiled.h"
#include "PosePlanCurves.h"
#include "PosePlanDriver.h"
#include "PosePlanMontageTypes.h"
#include "PosePlanMontages.h"
#include "PosePlanRunner.h"
#include "UObject/StrongObjectPtr.h"

class FPosePlanOffer;
class UAnimSequence;
struct FCompactPose;

/** The state behind FPosePlanRunner, which describes each call. Only its snapshots and reports touch the driver. */
class FPosePlanWorker : public TSharedFromThis<FPosePlanWorker>
{
public:
	FPosePlanWorker();
	~FPosePlanWorker();

	void TakeSnapshot(const FPosePlanHost& Host);
	void CollectReports();
	void Restart();
	void Teleport();
	void SetBones(const FBoneContainer& Container);
	FPosePlanStepResult Update(const FPosePlanStep& Step);
	void Evaluate(FAnimationPoseData& Data, bool bHasInput);
	TConstArrayView<FName> GetSlotNames() const;
	FString Explain() const;

	// For the component whose offer it holds, on the game thread.
	TArray<FPosePlanMontageStatus> GetPlaybacks() const;
	poseplan::RootVelocity GetRootVelocity() const;
	FPosePlanMontageReplica GetReplica();

	/** Takes a snapshot if the plan has changed or started again since the last. The next four need that. */
	void CatchUp(const USkeletalMeshComponent& Mesh);
	poseplan::Status Save(bool bWithHistory, TArray<uint8>& OutBytes);
	poseplan::Status Restore(TConstArrayView<uint8> Bytes);
	poseplan::Status Simulate(
		const USkeletalMeshComponent& Mesh, uint64 Tick, float Seconds, bool bWantsPose, TOptional<FTransform>& OutRootMotion);
	poseplan::Status GetPastBones(uint64 Tick, const TArray<int32>& Bones, TArray<FTransform>& OutTransforms);

	/** False if it has no plan, or is recording. The file is FileStem and a number; stopping or dying writes it. */
	bool StartRecording(const FString& FileStem);
	void StopRecording();

private:
	void ChooseDriver(const FPosePlanHost& Host);
	void CollectLocked();
	void TraceUnderFeet(const USkeletalMeshComponent& Mesh);
	void TakeSnapshotLocked(const USkeletalMeshComponent& Mesh, uint64 Tick, float StepSeconds);
	void WriteReplicaLocked(FPosePlanMontageReplica& OutReplica);
	void SetBonesLocked(const FBoneContainer& Container);
	void SizeBuffers();
	void QueueNotify(const poseplan::NotifyHit& Hit, const FPosePlanStep& Step);
	bool EvaluatePlan(FCompactPose& Pose, FBlendedCurve& Curve, bool bHasInput);
	void SampleRequests(const FBoneContainer& Container);
	bool Sample(const poseplan::PoseRequest& Request, FAnimationPoseData& OutPose) const;
	const UAnimSequence* FindHosted(int32 Handle) const;

	/** The engine's order leaves it uncontended. It is there for the component, which the game may call during an update. */
	mutable FCriticalSection Lock;

	rust::Box<poseplan::Node> Node;

	/** Empty unless it is recording. */
	FString RecordingStem;

	TSharedPtr<FPosePlanOffer> Offer;
	TSharedPtr<FPosePlanDriver> Driver;
	uint32 OffersRevision = 0;
	bool bOwnsDriver = false;

	// As of the last snapshot.
	TStrongObjectPtr<UPosePlanCompiled> Compiled;
	TArray<FPosePlanHostedClip> HostedClips;
	uint32 HostedRevision = 0;
	bool bExtractsMontageRootMotion = false;
	bool bIsMovedByServer = false;

	// As of the last update.
	FPosePlanMontages Montages;
	TArray<poseplan::PoseRequest> Requests;
	int32 NumRequests = 0;

	// Kept only so that a frame does not allocate.
	TArray<float> SlotWeights;
	rust::Vec<uint8> ByteBuffer;
	TArray<poseplan::NotifyHit> NotifyHits;
	TArray<FAnimNotifyEventReference> NotifyReferences;
	TArray<poseplan::PoseBone> InputBones;
	TArray<poseplan::PoseBone> RequestedBones;
	TArray<poseplan::PoseBone> ResultBones;
	FPosePlanCurves Curves;

	uint16 BonesSerial = 0;
};
