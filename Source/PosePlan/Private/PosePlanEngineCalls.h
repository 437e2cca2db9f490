#pragma once

#include "CoreMinimal.h"

class AActor;
class UAnimSequenceBase;
struct FAnimInstanceProxy;
struct FAnimNotifyEvent;
struct FAnimNotifyEventReference;
struct FAnimationPoseData;
struct FMontageEvaluationState;

/** The calls whose meaning Epic's reference does not spell out. If an engine version disagrees with a spec, look here first. */
namespace PosePlan
{
/** Puts indices into Names in the order that FCurveUtils::BuildSorted needs. */
void SortCurves(TArray<int32>& Curves, const TArray<FName>& Names);

float GetMontageWeight(const FMontageEvaluationState& State);

/** An additive asset gives its difference. */
void SampleAsset(const UAnimSequenceBase& Asset, double Seconds, bool bLockRoot, FAnimationPoseData& OutPose);

/** Without this, the engine drops the notifies of a montage's clips. It forgets the weights at every update. */
void WeightSlot(FAnimInstanceProxy& Proxy, FName Slot, float GlobalWeight);

/** The shortest inertial blend that the engine's montages ask of these slots in this update, in seconds; 0 if there is none. */
float GetInertialization(FAnimInstanceProxy& Proxy, TConstArrayView<FName> Slots);

/** In the sequence's seconds. Only a notify state has a duration. */
struct FNotifyTimes
{
	double Start = 0.0;
	double Duration = 0.0;
};

/** When the engine would fire it, which is a little off its place if that is the edge of a clip or section. */
FNotifyTimes GetNotifyTimes(const FAnimNotifyEvent& Notify);

/** A notify state must be queued at every update that it spans, or it ends. */
void QueueNotifies(FAnimInstanceProxy& Proxy, const TArray<FAnimNotifyEventReference>& Notifies, float Weight);

/** Call it during update, since movement consumes root motion before evaluation. */
void AddRootMotion(FAnimInstanceProxy& Proxy, const FTransform& Motion, float Weight);

/** The step that the actor's movement takes in this frame. */
float GetFrameSeconds(const AActor& Actor);

/** Whether a simulated proxy's acceleration of this length is only the direction of its velocity, and was not replicated. */
bool IsMadeUpAcceleration(double Length);
} // namespace PosePlan
