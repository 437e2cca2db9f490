#include "Animation/AnimInstance.h"
#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimMontage.h"
#include "Animation/AnimSequence.h"
#include "Sampling.h"

float UAnimInstance::Montage_Play(UAnimMontage* MontageToPlay, float InPlayRate, EMontagePlayReturnType ReturnValueType,
	float InTimeToStartMontageAt, bool bStopAllMontages)
{
	check(IsInGameThread());
	const float Length = MontageToPlay ? MontageToPlay->GetPlayLength() : 0.0f;
	if (Length <= 0.0f || !CurrentSkeleton || !MontageToPlay->GetSkeleton())
	{
		return 0.0f;
	}

	FAlphaBlend BlendIn = MontageToPlay->BlendIn;
	if (MontageToPlay->BlendModeIn == EMontageBlendMode::Inertialization)
	{
		InertializationSeconds = BlendIn.GetBlendTime();
		BlendIn.SetBlendTime(0.0f);
	}

	// Every slot is in the default group, and one montage at a time gives root motion.
	for (FAnimMontageInstance* Other : MontageInstances)
	{
		if (bStopAllMontages || (Other == RootMotionMontage && MontageToPlay->HasRootMotion()))
		{
			Other->bInterrupted = true;
			StopMontage(*Other, BlendIn.GetBlendTime());
		}
	}
	FAnimMontageInstance* Playing = MontageInstances.Add_GetRef(new FAnimMontageInstance());
	Playing->Montage = MontageToPlay;
	Playing->PlayRate = InPlayRate;
	Playing->Position = FMath::Clamp(InTimeToStartMontageAt, 0.0f, Length);
	Playing->Blend = BlendIn;
	Playing->Blend.SetValueRange(0.0f, 1.0f);
	if (MontageToPlay->HasRootMotion())
	{
		RootMotionMontage = Playing;
	}
	return ReturnValueType == EMontagePlayReturnType::MontageLength ? Length : Length / (InPlayRate * MontageToPlay->RateScale);
}

void UAnimInstance::Montage_Stop(float InBlendOutTime, const UAnimMontage* Montage)
{
	check(IsInGameThread());
	while (FAnimMontageInstance* Playing = FindActiveMontage(Montage))
	{
		Playing->bInterrupted = true;
		StopMontage(*Playing, InBlendOutTime);
	}
}

void UAnimInstance::Montage_SetPosition(const UAnimMontage* Montage, float NewPosition)
{
	if (FAnimMontageInstance* Playing = FindActiveMontage(Montage))
	{
		Playing->Position = NewPosition;
	}
}

FAnimMontageInstance* UAnimInstance::FindActiveMontage(const UAnimMontage* Montage) const
{
	check(IsInGameThread());
	FAnimMontageInstance* const* Found = MontageInstances.FindByPredicate(
		[Montage](const FAnimMontageInstance* Playing) { return Playing->IsActive() && (!Montage || Playing->Montage.Get() == Montage); });
	return Found ? *Found : nullptr;
}

void UAnimInstance::StopMontage(FAnimMontageInstance& Playing, float BlendTime)
{
	// A montage that is already blending out can only be hurried.
	if (!Playing.IsStopped() || BlendTime < Playing.Blend.GetBlendTime())
	{
		const float Weight = Playing.GetWeight();
		Playing.Blend.SetBlendOption(Playing.Montage->BlendOut.GetBlendOption());
		Playing.Blend.SetBlendTime(BlendTime);
		Playing.Blend.SetValueRange(Weight, 0.0f);
	}
	Playing.bPlaying = Playing.bPlaying && BlendTime > 0.0f;
	if (RootMotionMontage == &Playing)
	{
		RootMotionMontage = nullptr;
	}
}

void UAnimInstance::AdvanceMontages(float DeltaSeconds)
{
	for (int32 Index = 0; Index < MontageInstances.Num();)
	{
		FAnimMontageInstance* Playing = MontageInstances[Index];
		if (Playing->Montage)
		{
			AdvanceMontage(*Playing, DeltaSeconds);
		}
		if (Playing->Montage && !(Playing->IsStopped() && Playing->Blend.IsComplete()))
		{
			++Index;
			continue;
		}
		RootMotionMontage = RootMotionMontage == Playing ? nullptr : RootMotionMontage;
		MontageInstances.RemoveAt(Index);
		delete Playing;
	}
}

static FRootMotionMovementParams MontageRootMotion(const UAnimMontage& Montage, float From, float To)
{
	FRootMotionMovementParams Motion;
	StandIn::ForEachClipRange(Montage.SlotAnimTracks[0].AnimTrack, From, To,
		[&Motion](const UAnimSequenceBase& Clip, float ClipFrom, float ClipTo)
	{
		if (Clip.HasRootMotion())
		{
			Motion.Accumulate(StandIn::RootMotionBetween(*CastChecked<UAnimSequence>(&Clip), ClipFrom, ClipTo));
		}
	});
	return Motion;
}

static void QueueMontageNotifies(const UAnimMontage& Montage, float From, float To, float Weight, FAnimNotifyQueue& Queue)
{
	FAnimNotifyContext Own;
	Montage.GetAnimNotifiesFromDeltaPositions(From, To, Own);
	Queue.AddAnimNotifies(Own.ActiveNotifies, Weight);

	TMap<FName, TArray<FAnimNotifyEventReference>> BySlot;
	for (const FSlotAnimationTrack& Slot : Montage.SlotAnimTracks)
	{
		FAnimNotifyContext OfClips;
		StandIn::ForEachClipRange(Slot.AnimTrack, From, To, [&OfClips](const UAnimSequenceBase& Clip, float ClipFrom, float ClipTo)
		{ Clip.GetAnimNotifiesFromDeltaPositions(ClipFrom, ClipTo, OfClips); });
		BySlot.FindOrAdd(Slot.SlotName).Append(OfClips.ActiveNotifies);
	}
	Queue.AddAnimNotifies(BySlot, Weight);
}

void UAnimInstance::AdvanceMontage(FAnimMontageInstance& Playing, float DeltaSeconds)
{
	const UAnimMontage& Montage = *Playing.Montage;
	const float PreviousWeight = Playing.GetWeight();
	Playing.Blend.Update(DeltaSeconds);

	const float Rate = Playing.bPlaying ? Playing.PlayRate * Montage.RateScale : 0.0f;
	const float From = Playing.Position;
	const float To = FMath::Clamp(From + Rate * DeltaSeconds, 0.0f, Montage.GetPlayLength());
	Playing.Position = To;
	Playing.DeltaTimeRecord.Set(From, To - From);
	if (!Playing.bInterrupted)
	{
		QueueMontageNotifies(Montage, From, To, FMath::Max(PreviousWeight, Playing.GetWeight()), NotifyQueue);
	}

	const FRootMotionMovementParams Motion = MontageRootMotion(Montage, From, To);
	if (Motion.bHasRootMotion && RootMotionMode == ERootMotionMode::RootMotionFromEverything)
	{
		QueuedRootMotion.Add({Motion.GetRootMotionTransform(), Montage.SlotAnimTracks[0].SlotName, Playing.GetWeight()});
	}
	else if (Motion.bHasRootMotion && RootMotionMode == ERootMotionMode::RootMotionFromMontagesOnly && RootMotionMontage == &Playing)
	{
		ExtractedRootMotion.Accumulate(Motion.GetRootMotionTransform());
	}

	if (Rate == 0.0f)
	{
		return;
	}
	const float TimeLeft = ((Rate > 0.0f ? Montage.GetPlayLength() : 0.0f) - To) / Rate;
	const bool bOwnTrigger = Montage.BlendOutTriggerTime >= 0.0f;
	if (!Playing.IsStopped() && Montage.bEnableAutoBlendOut &&
		TimeLeft <= (bOwnTrigger ? Montage.BlendOutTriggerTime : Montage.BlendOut.GetBlendTime()))
	{
		StopMontage(Playing, bOwnTrigger ? Montage.BlendOut.GetBlendTime() : TimeLeft);
	}
	Playing.bPlaying = Playing.bPlaying && TimeLeft > 0.0f;
}

void UAnimInstance::PublishMontages()
{
	Proxy().InertializationSeconds = InertializationSeconds;
	InertializationSeconds.Reset();
	TArray<FMontageEvaluationState>& States = Proxy().MontageEvaluationData;
	States.Reset();
	for (const FAnimMontageInstance* Playing : MontageInstances)
	{
		if (FAnimWeight::IsRelevant(Playing->GetWeight()))
		{
			States.Add({Playing->Montage.Get(), Playing->Position, Playing->DeltaTimeRecord, Playing->Blend, Playing->bPlaying,
				Playing->IsActive()});
		}
	}
}

void UAnimInstance::DeleteMontages()
{
	for (const FAnimMontageInstance* Playing : MontageInstances)
	{
		delete Playing;
	}
	MontageInstances.Reset();
	RootMotionMontage = nullptr;
}
