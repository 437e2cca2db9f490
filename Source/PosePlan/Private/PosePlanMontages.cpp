#include "PosePlanMontages.h"

#include "Animation/AnimCompositeBase.h"
#include "Animation/AnimCurveTypes.h"
#include "Animation/AnimMontage.h"
#include "Animation/AnimMontageEvaluationState.h"
#include "Animation/AnimSequenceBase.h"
#include "Animation/AnimationPoseData.h"
#include "PosePlanCompiled.h"
#include "PosePlanConvert.h"
#include "PosePlanEngineCalls.h"

void FPosePlanMontages::Reset()
{
	Clips.Reset();
	Sources.Reset();
}

void FPosePlanMontages::Read(const TArray<FMontageEvaluationState>& States, const UPosePlanCompiled& Plan, bool bExtractsRootMotion)
{
	for (const FMontageEvaluationState& State : States)
	{
		const UAnimMontage* Montage = State.Montage.Get();
		if (Montage == nullptr)
		{
			continue;
		}
		for (const FSlotAnimationTrack& SlotTrack : Montage->SlotAnimTracks)
		{
			const int32 Slot = Plan.Find(EPosePlanPart::Slot, SlotTrack.SlotName);
			const float Position = FMath::Clamp(State.MontagePosition, 0.0f, SlotTrack.AnimTrack.GetLength());
			const FAnimSegment* Segment = SlotTrack.AnimTrack.GetSegmentAtTime(Position);
			if (Slot == INDEX_NONE || Segment == nullptr || Segment->GetAnimReference() == nullptr)
			{
				continue;
			}
			const UAnimSequenceBase* Asset = Segment->GetAnimReference();
			const double Length = Asset->GetPlayLength();
			const double Seconds = Segment->ConvertTrackPosToAnimPos(Position);

			poseplan::MontageClip Clip{};
			Clip.slot = Slot;
			Clip.clip = INDEX_NONE;
			Clip.additive = PosePlan::GetAdditiveKind(*Asset);
			Clip.phase = Length > 0.0 ? FMath::Clamp(Seconds / Length, 0.0, 1.0) : 0.0;
			Clip.weight = PosePlan::GetMontageWeight(State);

			// A montage's own curves can only enter with a pose that the engine samples, and a baked root cannot be unlocked.
			if (Montage->GetCurveData().FloatCurves.IsEmpty() && (bExtractsRootMotion || !Asset->HasRootMotion()))
			{
				Clip.clip = Plan.FindBakedClip(*Asset);
			}
			Clips.Add(Clip);

			FSource& Source = Sources.AddDefaulted_GetRef();
			Source.Montage = Montage;
			Source.Asset = Asset;
			Source.MontagePosition = State.MontagePosition;
			Source.bLockRoot = bExtractsRootMotion && Montage->HasRootMotion();
		}
	}
}

rust::Slice<const poseplan::MontageClip> FPosePlanMontages::GetClips() const
{
	return PosePlan::ToSlice(Clips);
}

bool FPosePlanMontages::Sample(int32 Clip, double Phase, FAnimationPoseData& OutPose) const
{
	if (!Sources.IsValidIndex(Clip))
	{
		return false;
	}
	const FSource& Source = Sources[Clip];
	const UAnimMontage* Montage = Source.Montage.Get();
	const UAnimSequenceBase* Asset = Source.Asset.Get();
	if (Montage == nullptr || Asset == nullptr)
	{
		return false;
	}
	PosePlan::SampleAsset(*Asset, Phase * Asset->GetPlayLength(), Source.bLockRoot, OutPose);
	for (const FFloatCurve& Curve : Montage->GetCurveData().FloatCurves)
	{
		OutPose.GetCurve().Set(Curve.GetName(), Curve.Evaluate(Source.MontagePosition));
	}
	return true;
}
