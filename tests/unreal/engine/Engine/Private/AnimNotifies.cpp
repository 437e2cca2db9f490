#include "Animation/AnimInstance.h"
#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimNotifies/AnimNotify.h"
#include "Animation/AnimNotifies/AnimNotifyState.h"
#include "Animation/AnimNotifyQueue.h"
#include "Animation/AnimSequenceBase.h"

/** A state is queued once, however many sources span it. */
static void QueueNotifies(const TArray<FAnimNotifyEventReference>& From, TArray<FAnimNotifyEventReference>& To, float Weight)
{
	for (const FAnimNotifyEventReference& Reference : From)
	{
		const FAnimNotifyEvent* Event = Reference.GetNotify();
		const auto IsSame = [Event](const FAnimNotifyEventReference& Other) { return Other.GetNotify() && *Other.GetNotify() == *Event; };
		if (Event && Event->TriggerWeightThreshold <= Weight && !(Event->NotifyStateClass && To.ContainsByPredicate(IsSame)))
		{
			To.Add(Reference);
		}
	}
}

/** The animation that a notify is told of is the notify's outer, whatever source queued it. */
static UAnimSequenceBase* AnimationOf(const UObject& Notify)
{
	return Cast<UAnimSequenceBase>(Notify.GetOuter());
}

void FAnimNotifyEventReference::GatherTickRecordData(const FAnimTickRecord& InTickRecord)
{
	CurrentAnimTime = InTickRecord.TimeAccumulator ? *InTickRecord.TimeAccumulator : 0.0f;
}

void FAnimNotifyQueue::AddAnimNotifies(const TArray<FAnimNotifyEventReference>& NewNotifies, const float InstanceWeight)
{
	QueueNotifies(NewNotifies, AnimNotifies, InstanceWeight);
}

void FAnimNotifyQueue::AddAnimNotifies(const TMap<FName, TArray<FAnimNotifyEventReference>>& NewNotifies, const float InstanceWeight)
{
	for (const auto& Slot : NewNotifies)
	{
		QueueNotifies(Slot.Value, SlotNotifies.FindOrAdd(Slot.Key), InstanceWeight);
	}
}

void FAnimNotifyQueue::Append(const FAnimNotifyQueue& Queue)
{
	AddAnimNotifies(Queue.AnimNotifies, 1.0f);
}

void FAnimNotifyQueue::ApplyMontageNotifies(const FAnimInstanceProxy& Proxy)
{
	for (const auto& Slot : SlotNotifies)
	{
		if (Proxy.IsSlotNodeRelevantForNotifies(Slot.Key))
		{
			AddAnimNotifies(Slot.Value, 1.0f);
		}
	}
	SlotNotifies.Reset();
}

void UAnimInstance::TriggerNotifies(bool bGraphHasUpdated)
{
	check(IsInGameThread());
	USkeletalMeshComponent* Mesh = GetSkelMeshComponent();

	// A notify may play a montage or reinitialise this instance, so nothing here iterates over a member.
	const TArray<FAnimNotifyEventReference> Queued = NotifyQueue.AnimNotifies;
	TArray<FAnimNotifyEventReference> Spanned;
	for (const FAnimNotifyEventReference& Reference : Queued)
	{
		const FAnimNotifyEvent* Event = Reference.GetNotify();
		if (Event && Event->NotifyStateClass)
		{
			Spanned.Add(Reference);
		}
		else if (Event && Event->Notify)
		{
			Event->Notify->Notify(Mesh, AnimationOf(*Event->Notify), Reference);
		}
	}
	if (!bGraphHasUpdated)
	{
		// The graph has yet to queue its states, and what fired must not fire again then.
		NotifyQueue.AnimNotifies = MoveTemp(Spanned);
		return;
	}

	TArray<FAnimNotifyEvent> States;
	TArray<int32> Begun;
	for (const FAnimNotifyEventReference& Reference : Spanned)
	{
		const int32 State = States.Add(*Reference.GetNotify());
		const int32 Active = ActiveAnimNotifyState.IndexOfByKey(States[State]);
		if (Active == INDEX_NONE)
		{
			Begun.Add(State);
			continue;
		}
		ActiveAnimNotifyState.RemoveAt(Active);
		ActiveAnimNotifyEventReference.RemoveAt(Active);
	}
	EndNotifyStates();
	for (const int32 State : Begun)
	{
		States[State].NotifyStateClass->NotifyBegin(Mesh, AnimationOf(*States[State].NotifyStateClass), States[State].GetDuration(), Spanned[State]);
	}
	ActiveAnimNotifyState = States;
	ActiveAnimNotifyEventReference = Spanned;
	for (int32 State = 0; State < States.Num(); ++State)
	{
		States[State].NotifyStateClass->NotifyTick(Mesh, AnimationOf(*States[State].NotifyStateClass), LastDeltaSeconds, Spanned[State]);
	}
}

void UAnimInstance::EndNotifyStates()
{
	const TArray<FAnimNotifyEvent> States = MoveTemp(ActiveAnimNotifyState);
	const TArray<FAnimNotifyEventReference> References = MoveTemp(ActiveAnimNotifyEventReference);
	for (int32 State = 0; State < States.Num(); ++State)
	{
		if (UAnimNotifyState* Notify = States[State].NotifyStateClass)
		{
			Notify->NotifyEnd(GetSkelMeshComponent(), AnimationOf(*Notify), References[State]);
		}
	}
}
