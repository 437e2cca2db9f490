#include "Animation/AnimMontage.h"

#include "Animation/AnimationPoseData.h"
#include "BonePose.h"
#include "Sampling.h"
#include "UObject/Package.h"

void FAnimSegment::SetAnimReference(UAnimSequenceBase* InAnimReference, bool bInitialize)
{
	AnimReference = InAnimReference;
	if (InAnimReference && bInitialize)
	{
		AnimStartTime = 0.0f;
		AnimEndTime = InAnimReference->GetPlayLength();
		AnimPlayRate = 1.0f;
		LoopingCount = 1;
		StartPos = 0.0f;
	}
}

float FAnimSegment::GetValidPlayRate() const
{
	const float Rate = AnimPlayRate * (AnimReference ? AnimReference->RateScale : 1.0f);
	return FMath::IsNearlyZero(Rate) ? 1.0f : Rate;
}

float FAnimSegment::GetLength() const
{
	return static_cast<float>(LoopingCount) * (AnimEndTime - AnimStartTime) / FMath::Abs(GetValidPlayRate());
}

float FAnimSegment::ConvertTrackPosToAnimPos(const float& TrackPosition) const
{
	const float Length = AnimEndTime - AnimStartTime;
	const float Played = (TrackPosition - StartPos) * FMath::Abs(GetValidPlayRate());
	const int32 Loops = Length > 0.0f ? FMath::Clamp(static_cast<int32>(Played / Length), 0, LoopingCount - 1) : 0;
	const float InLoop = Played - static_cast<float>(Loops) * Length;
	return GetValidPlayRate() > 0.0f ? AnimStartTime + InLoop : AnimEndTime - InLoop;
}

const FAnimSegment* FAnimTrack::GetSegmentAtTime(float InTime) const
{
	// Where two segments meet, the later one plays.
	for (int32 Index = AnimSegments.Num() - 1; Index >= 0; --Index)
	{
		if (AnimSegments[Index].StartPos <= InTime && InTime <= AnimSegments[Index].GetEndPos())
		{
			return &AnimSegments[Index];
		}
	}
	return nullptr;
}

float FAnimTrack::GetLength() const
{
	return AnimSegments.IsEmpty() ? 0.0f : AnimSegments.Last().GetEndPos();
}

bool FAnimTrack::IsAdditive() const
{
	return !AnimSegments.IsEmpty() && AnimSegments[0].GetAnimReference() && AnimSegments[0].GetAnimReference()->IsValidAdditive();
}

bool FAnimTrack::IsRotationOffsetAdditive() const
{
	return IsAdditive() && AnimSegments[0].GetAnimReference()->GetAdditiveAnimType() == AAT_RotationOffsetMeshSpace;
}

void FAnimTrack::GetAnimationPose(FAnimationPoseData& OutAnimationPoseData, const FAnimExtractContext& ExtractionContext) const
{
	const float Time = FMath::Clamp(static_cast<float>(ExtractionContext.CurrentTime), 0.0f, GetLength());
	const FAnimSegment* Segment = GetSegmentAtTime(Time);
	if (!Segment || !Segment->GetAnimReference())
	{
		OutAnimationPoseData.GetPose().ResetToRefPose();
		return;
	}
	FAnimExtractContext InClip = ExtractionContext;
	InClip.CurrentTime = Segment->ConvertTrackPosToAnimPos(Time);
	Segment->GetAnimReference()->GetAnimationPose(OutAnimationPoseData, InClip);
}

void StandIn::ForEachClipRange(
	const FAnimTrack& Track, float From, float To, TFunctionRef<void(const UAnimSequenceBase&, float, float)> Visit)
{
	const auto InOrder = [bBackwards = To < From](int32 Index, int32 Count) { return bBackwards ? Count - 1 - Index : Index; };
	for (int32 Index = 0; Index < Track.AnimSegments.Num(); ++Index)
	{
		const FAnimSegment& Segment = Track.AnimSegments[InOrder(Index, Track.AnimSegments.Num())];
		const float Rate = Segment.GetValidPlayRate();
		const float LoopLength = Segment.GetLength() / static_cast<float>(Segment.LoopingCount);
		for (int32 Loop = 0; Segment.GetAnimReference() && Loop < Segment.LoopingCount; ++Loop)
		{
			const float Start = Segment.StartPos + LoopLength * static_cast<float>(InOrder(Loop, Segment.LoopingCount));
			const auto InClip = [&](float Position)
			{
				return (Rate > 0.0f ? Segment.AnimStartTime : Segment.AnimEndTime) +
					FMath::Clamp(Position - Start, 0.0f, LoopLength) * Rate;
			};
			if (FMath::Max(From, To) > Start && FMath::Min(From, To) < Start + LoopLength)
			{
				Visit(*Segment.GetAnimReference(), InClip(From), InClip(To));
			}
		}
	}
}

UAnimMontage* UAnimMontage::CreateSlotAnimationAsDynamicMontage(UAnimSequenceBase* Asset, FName SlotNodeName, float BlendInTime,
	float BlendOutTime, float /*InPlayRate*/, int32 LoopCount, float InBlendOutTriggerTime, float /*InTimeToStartMontageAt*/)
{
	if (!Asset || Asset->IsA<UAnimMontage>())
	{
		return nullptr;
	}
	UAnimMontage* Montage = NewObject<UAnimMontage>(GetTransientPackage());
	Montage->SetSkeleton(Asset->GetSkeleton());
	FSlotAnimationTrack& Slot = Montage->SlotAnimTracks.AddDefaulted_GetRef();
	Slot.SlotName = SlotNodeName;
	FAnimSegment& Segment = Slot.AnimTrack.AnimSegments.AddDefaulted_GetRef();
	Segment.SetAnimReference(Asset, true);
	Segment.LoopingCount = LoopCount;
	Montage->BlendIn.SetBlendTime(BlendInTime);
	Montage->BlendOut.SetBlendTime(BlendOutTime);
	Montage->BlendOutTriggerTime = InBlendOutTriggerTime;
	return Montage;
}

const FAnimTrack* UAnimMontage::GetAnimationData(FName SlotName) const
{
	const FSlotAnimationTrack* Slot =
		SlotAnimTracks.FindByPredicate([SlotName](const FSlotAnimationTrack& Other) { return Other.SlotName == SlotName; });
	return Slot ? &Slot->AnimTrack : nullptr;
}

bool UAnimMontage::IsValidSlot(FName InSlotName) const
{
	const FAnimTrack* Track = GetAnimationData(InSlotName);
	return Track && !Track->AnimSegments.IsEmpty();
}

float UAnimMontage::GetPlayLength() const
{
	float Length = 0.0f;
	for (const FSlotAnimationTrack& Slot : SlotAnimTracks)
	{
		Length = FMath::Max(Length, Slot.AnimTrack.GetLength());
	}
	return Length;
}

bool UAnimMontage::HasRootMotion() const
{
	return SlotAnimTracks.ContainsByPredicate([](const FSlotAnimationTrack& Slot)
	{
		return Slot.AnimTrack.AnimSegments.ContainsByPredicate(
			[](const FAnimSegment& Segment) { return Segment.GetAnimReference() && Segment.GetAnimReference()->HasRootMotion(); });
	});
}
