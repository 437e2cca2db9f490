#include "PosePlanEngineCalls.h"

#include "AlphaBlend.h"
#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimMontageEvaluationState.h"
#include "Animation/AnimNode_Inertialization.h"
#include "Animation/AnimNotifyQueue.h"
#include "Animation/AnimSequenceBase.h"
#include "Animation/AnimTypes.h"
#include "Animation/AnimationAsset.h"
#include "Animation/AnimationPoseData.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"

namespace PosePlan
{
/** Never made. It names members that may be protected, so that they can be called on any proxy. */
struct FProxyAccess : FAnimInstanceProxy
{
	using FAnimInstanceProxy::AddAnimNotifies;
	using FAnimInstanceProxy::GetExtractedRootMotion;
	using FAnimInstanceProxy::GetSlotInertializationRequestData;
};
} // namespace PosePlan

void PosePlan::SortCurves(TArray<int32>& Curves, const TArray<FName>& Names)
{
	Curves.Sort([&Names](int32 Left, int32 Right) { return Names[Left].FastLess(Names[Right]); });
}

float PosePlan::GetMontageWeight(const FMontageEvaluationState& State)
{
	return State.BlendInfo.GetBlendedValue();
}

void PosePlan::SampleAsset(const UAnimSequenceBase& Asset, double Seconds, bool bLockRoot, FAnimationPoseData& OutPose)
{
	Asset.GetAnimationPose(OutPose, FAnimExtractContext(Seconds, bLockRoot, FDeltaTimeRecord(), false));
}

void PosePlan::WeightSlot(FAnimInstanceProxy& Proxy, FName Slot, float GlobalWeight)
{
	// The engine judges notifies by the montage's weight alone. A graph silences a hidden slot by not updating it.
	if (!FAnimWeight::IsRelevant(GlobalWeight))
	{
		return;
	}
	float MontageWeight = 0.0f;
	float SourceWeight = 0.0f;
	float TotalWeight = 0.0f;
	Proxy.GetSlotWeight(Slot, MontageWeight, SourceWeight, TotalWeight);
	Proxy.UpdateSlotNodeWeight(Slot, MontageWeight, GlobalWeight);
}

float PosePlan::GetInertialization(FAnimInstanceProxy& Proxy, TConstArrayView<FName> Slots)
{
	float Shortest = 0.0f;
	for (const FName& Slot : Slots)
	{
		FInertializationRequest Request;
		if ((Proxy.*&FProxyAccess::GetSlotInertializationRequestData)(Slot, Request) && (Shortest <= 0.0f || Request.Duration < Shortest))
		{
			Shortest = Request.Duration;
		}
	}
	return Shortest;
}

PosePlan::FNotifyTimes PosePlan::GetNotifyTimes(const FAnimNotifyEvent& Notify)
{
	return {Notify.GetTriggerTime(), Notify.NotifyStateClass != nullptr ? Notify.GetDuration() + Notify.EndTriggerTimeOffset : 0.0f};
}

void PosePlan::QueueNotifies(FAnimInstanceProxy& Proxy, const TArray<FAnimNotifyEventReference>& Notifies, float Weight)
{
	(Proxy.*&FProxyAccess::AddAnimNotifies)(Notifies, Weight);
}

void PosePlan::AddRootMotion(FAnimInstanceProxy& Proxy, const FTransform& Motion, float Weight)
{
	if (Proxy.ShouldExtractRootMotion())
	{
		(Proxy.*&FProxyAccess::GetExtractedRootMotion)().AccumulateWithBlend(Motion, Weight);
	}
}

float PosePlan::GetFrameSeconds(const AActor& Actor)
{
	const UWorld* World = Actor.GetWorld();
	return World != nullptr ? World->GetDeltaSeconds() * Actor.CustomTimeDilation : 0.0f;
}

bool PosePlan::IsMadeUpAcceleration(double Length)
{
	return FMath::IsNearlyEqual(Length, 1.0, 0.01);
}
