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
	if (bGraphHasUpdated)
	{
		EndNotifyStates(Spanned);
	}
	else
	{
		// The graph has yet to queue its states, so none ends now, and what fired must not fire again then.
		NotifyQueue.AnimNotifies = Spanned;
	}
	for (const FAnimNotifyEventReference& Reference : Spanned)
	{
		const FAnimNotifyEvent Event = *Reference.GetNotify();
		const int32 Active = ActiveAnimNotifyState.IndexOfByKey(Event);
		if (Active != INDEX_NONE)
		{
			ActiveAnimNotifyEventReference[Active] = Reference;
			continue;
		}
		ActiveAnimNotifyState.Add(Event);
		ActiveAnimNotifyEventReference.Add(Reference);
		Event.NotifyStateClass->NotifyBegin(Mesh, AnimationOf(*Event.NotifyStateClass), Event.GetDuration(), Reference);
	}
	for (int32 Index = 0; bGraphHasUpdated && Index < Spanned.Num(); ++Index)
	{
		UAnimNotifyState* State = Spanned[Index].GetNotify()->NotifyStateClass;
		State->NotifyTick(Mesh, AnimationOf(*State), LastDeltaSeconds, Spanned[Index]);
	}
}

void UAnimInstance::EndNotifyStates(const TArray<FAnimNotifyEventReference>& Except)
{
	for (int32 Index = 0; Index < ActiveAnimNotifyState.Num();)
	{
		const FAnimNotifyEvent Event = ActiveAnimNotifyState[Index];
		const FAnimNotifyEventReference Reference = ActiveAnimNotifyEventReference[Index];
		if (Except.ContainsByPredicate([&Event](const FAnimNotifyEventReference& Other) { return *Other.GetNotify() == Event; }))
		{
			++Index;
			continue;
		}
		ActiveAnimNotifyState.RemoveAt(Index);
		ActiveAnimNotifyEventReference.RemoveAt(Index);
		if (Event.NotifyStateClass)
		{
			Event.NotifyStateClass->NotifyEnd(GetSkelMeshComponent(), AnimationOf(*Event.NotifyStateClass), Reference);
		}
	}
}
