#include "Animation/AnimInstanceProxy.h"

#include "Animation/AnimInstance.h"
#include "Components/SkeletalMeshComponent.h"
#include "MeshAnimation.h"
#include "StandIn/AnimBlueprint.h"

FAnimInstanceProxy::FAnimInstanceProxy(UAnimInstance* Instance)
	: Owner(Instance)
{
}

FBoneContainer& FAnimInstanceProxy::GetRequiredBones()
{
	return StandIn::FMeshAnimation::Of(*Component).RequiredBones;
}

const FBoneContainer& FAnimInstanceProxy::GetRequiredBones() const
{
	return StandIn::FMeshAnimation::Of(*Component).RequiredBones;
}

bool FAnimInstanceProxy::ShouldExtractRootMotion() const
{
	return RootMotionMode == ERootMotionMode::RootMotionFromEverything || RootMotionMode == ERootMotionMode::IgnoreRootMotion;
}

void FAnimInstanceProxy::Initialize(UAnimInstance* InAnimInstance)
{
	Owner = InAnimInstance;
	check(IsInGameThread());
	Component = Owner->GetSkelMeshComponent();
	RootNode = Owner->BlueprintGraph ? Owner->BlueprintGraph->GetNodes().Last() : GetCustomRootNode();
	UpdateCounter.Reset();
	Slots.Reset();
	SlotNodeInitializationCounter.Increment();
}

void FAnimInstanceProxy::InitializeRootNode()
{
	TArray<FAnimNode_Base*> Nodes;
	if (Owner->BlueprintGraph)
	{
		Nodes = Owner->BlueprintGraph->GetNodes();
	}
	else
	{
		GetCustomNodes(Nodes);
	}
	PreUpdateNodes.Reset();
	DynamicResetNodes.Reset();
	for (FAnimNode_Base* Node : Nodes)
	{
		if (Node->NeedsOnInitializeAnimInstance())
		{
			Node->OnInitializeAnimInstance(this, Owner);
		}
		if (Node->HasPreUpdate())
		{
			PreUpdateNodes.Add(Node);
		}
		if (Node->NeedsDynamicReset())
		{
			DynamicResetNodes.Add(Node);
		}
	}
	if (RootNode)
	{
		RootNode->Initialize_AnyThread(FAnimationInitializeContext(this));
	}
}

void FAnimInstanceProxy::Uninitialize(UAnimInstance*)
{
	check(IsInGameThread());
	MontageEvaluationData.Reset();
	NotifyQueue = FAnimNotifyQueue();
}

void FAnimInstanceProxy::PreUpdate(UAnimInstance* InAnimInstance, float DeltaSeconds)
{
	check(IsInGameThread());
	CurrentDeltaSeconds = DeltaSeconds;
	RootMotionMode = InAnimInstance->RootMotionMode;
	NotifyQueue.AnimNotifies.Reset();
	for (FSlot& Slot : Slots)
	{
		Slot = {Slot.Name, 0.0f, false, Slot.bRelevant};
	}
	for (FAnimNode_Base* Node : PreUpdateNodes)
	{
		Node->PreUpdate(InAnimInstance);
	}
}

void FAnimInstanceProxy::UpdateAnimation()
{
	const FMemMark Mark(FMemStack::Get());
	CacheBones();
	Owner->NativeThreadSafeUpdateAnimation(CurrentDeltaSeconds);
	Update(CurrentDeltaSeconds);
	UpdateAnimationNode(FAnimationUpdateContext(this, CurrentDeltaSeconds));
}

void FAnimInstanceProxy::UpdateAnimationNode(const FAnimationUpdateContext& InContext)
{
	if (RootNode)
	{
		UpdateCounter.Increment();
		RootNode->Update_AnyThread(InContext);
	}
}

void FAnimInstanceProxy::PostUpdate(UAnimInstance* InAnimInstance) const
{
	check(IsInGameThread());
	InAnimInstance->NotifyQueue.Append(NotifyQueue);
	InAnimInstance->NotifyQueue.ApplyMontageNotifies(*this);
}

void FAnimInstanceProxy::PreEvaluateAnimation(UAnimInstance*)
{
	check(IsInGameThread());
}

void FAnimInstanceProxy::CacheBones()
{
	if (bBoneCachesInvalidated && RootNode)
	{
		bBoneCachesInvalidated = false;
		RootNode->CacheBones_AnyThread(FAnimationCacheBonesContext(this));
	}
}

void FAnimInstanceProxy::EvaluateAnimation(FPoseContext& Output)
{
	CacheBones();
	if (Evaluate(Output))
	{
		return;
	}
	if (RootNode)
	{
		RootNode->Evaluate_AnyThread(Output);
	}
	else
	{
		Output.ResetToRefPose();
	}
}

void FAnimInstanceProxy::AddReferencedObjects(UAnimInstance*, FReferenceCollector& Collector)
{
	Collector.AddPropertyReferencesWithStructARO(FAnimNotifyQueue::StaticStruct(), &NotifyQueue);
}

void FAnimInstanceProxy::AddAnimNotifies(const TArray<FAnimNotifyEventReference>& NewNotifies, const float InstanceWeight)
{
	NotifyQueue.AddAnimNotifies(NewNotifies, InstanceWeight);
}
