#include "PosePlanAnimInstance.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanAnimInstance)

FPosePlanAnimInstanceProxy::FPosePlanAnimInstanceProxy(UAnimInstance* InAnimInstance)
	: FAnimInstanceProxy(InAnimInstance)
{
	PlanNode.bIsNativeRoot = true;
}

void FPosePlanAnimInstanceProxy::RegisterPlanSlots()
{
	if (!PlanSlotsCounter.IsSynchronized_Counter(GetSlotNodeInitializationCounter()))
	{
		PlanSlotsCounter.SynchronizeWith(GetSlotNodeInitializationCounter());
		RegisteredPlanSlots.Reset();
	}
	for (const FName& Slot : PlanNode.Runner.GetSlotNames())
	{
		if (!RegisteredPlanSlots.Contains(Slot))
		{
			RegisteredPlanSlots.Add(Slot);
			RegisterSlotNodeWithAnimInstance(Slot);
		}
	}
}

const TArray<FMontageEvaluationState>& FPosePlanAnimInstanceProxy::GetMontages() const
{
	return GetMontageEvaluationData();
}

float FPosePlanAnimInstanceProxy::TakeElapsedSeconds()
{
	const float Seconds = ElapsedSeconds;
	ElapsedSeconds = 0.0f;
	return Seconds;
}

FAnimNode_Base* FPosePlanAnimInstanceProxy::GetCustomRootNode()
{
	return &PlanNode;
}

void FPosePlanAnimInstanceProxy::GetCustomNodes(TArray<FAnimNode_Base*>& OutNodes)
{
	OutNodes.Add(&PlanNode);
}

void FPosePlanAnimInstanceProxy::PreUpdate(UAnimInstance* InAnimInstance, float InDeltaSeconds)
{
	FAnimInstanceProxy::PreUpdate(InAnimInstance, InDeltaSeconds);
	ElapsedSeconds += InDeltaSeconds;
}

void FPosePlanAnimInstanceProxy::PostUpdate(UAnimInstance* InAnimInstance) const
{
	FAnimInstanceProxy::PostUpdate(InAnimInstance);
	PlanNode.Runner.CollectReports();
}

UPosePlanAnimInstance::UPosePlanAnimInstance()
{
	bUseMultiThreadedAnimationUpdate = true;
}

FAnimInstanceProxy* UPosePlanAnimInstance::CreateAnimInstanceProxy()
{
	return new FPosePlanAnimInstanceProxy(this);
}
