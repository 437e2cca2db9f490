#include "Animation/AnimInstance.h"
#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimMontage.h"
#include "Animation/AnimNode_Inertialization.h"
#include "EngineLog.h"
#include "PoseMath.h"
#include "Sampling.h"

const FAnimInstanceProxy::FSlot* FAnimInstanceProxy::FindSlot(FName Name) const
{
	return Slots.FindByPredicate([Name](const FSlot& Slot) { return Slot.Name == Name; });
}

void FAnimInstanceProxy::RegisterSlotNodeWithAnimInstance(const FName& SlotNodeName)
{
	if (FindSlot(SlotNodeName))
	{
		UE_LOG(LogAnimation, Warning, TEXT("Slot '%s' is already registered with %s"), *SlotNodeName.ToString(), *Owner->GetName());
		return;
	}
	Slots.Add({SlotNodeName});
}

void FAnimInstanceProxy::UpdateSlotNodeWeight(const FName& SlotNodeName, float InLocalMontageWeight, float InNodeGlobalWeight)
{
	if (FSlot* Slot = const_cast<FSlot*>(FindSlot(SlotNodeName)))
	{
		Slot->NodeGlobalWeight = InNodeGlobalWeight;
		Slot->bRelevant = Slot->bRelevant || FAnimWeight::IsRelevant(InLocalMontageWeight);
	}
}

bool FAnimInstanceProxy::IsSlotNodeRelevantForNotifies(const FName& SlotNodeName) const
{
	const FSlot* Slot = FindSlot(SlotNodeName);
	return Slot && (Slot->bRelevant || Slot->bWasRelevant);
}

static const FAnimTrack* TrackInSlot(const FMontageEvaluationState& State, FName Slot)
{
	const UAnimMontage* Montage = State.Montage.Get();
	return Montage && Montage->IsValidSlot(Slot) ? Montage->GetAnimationData(Slot) : nullptr;
}

void FAnimInstanceProxy::GetSlotWeight(
	const FName& SlotNodeName, float& out_SlotNodeWeight, float& out_SourceWeight, float& out_TotalNodeWeight) const
{
	float Total = 0.0f;
	float Replacing = 0.0f;
	for (const FMontageEvaluationState& State : MontageEvaluationData)
	{
		if (const FAnimTrack* Track = TrackInSlot(State, SlotNodeName))
		{
			Total += State.BlendInfo.GetBlendedValue();
			Replacing += Track->IsAdditive() ? 0.0f : State.BlendInfo.GetBlendedValue();
		}
	}
	out_TotalNodeWeight = Total;
	out_SlotNodeWeight = FMath::Min(Total, 1.0f);
	out_SourceWeight = 1.0f - Replacing / FMath::Max(Total, 1.0f);
}

static void BlendIntoSum(FAnimationPoseData& Sum, const FAnimationPoseData& Term, float Weight)
{
	const TArrayView<FTransform> Bones = Sum.GetPose().GetMutableBones();
	for (int32 Bone = 0; Bone < Bones.Num(); ++Bone)
	{
		Bones[Bone] = StandIn::AddWeighted(Bones[Bone], Term.GetPose().GetBones()[Bone], Weight);
	}
	Sum.GetCurve().Accumulate(Term.GetCurve(), Weight);
}

static void ApplyAdditivePose(FAnimationPoseData& Base, const FAnimationPoseData& Delta, float Weight, bool bMeshSpace)
{
	const TArrayView<FTransform> Bones = Base.GetPose().GetMutableBones();
	const auto ParentOf = [&Base](int32 Bone)
	{ return Base.GetPose().GetBoneContainer().GetParentBoneIndex(FCompactPoseBoneIndex(Bone)).GetInt(); };
	if (bMeshSpace)
	{
		StandIn::RotationsToMeshSpace(Bones, ParentOf);
	}
	for (int32 Bone = 0; Bone < Bones.Num(); ++Bone)
	{
		Bones[Bone] = StandIn::ApplyAdditive(Bones[Bone], Delta.GetPose().GetBones()[Bone], Weight);
	}
	if (bMeshSpace)
	{
		StandIn::RotationsToLocalSpace(Bones, ParentOf);
	}
	Base.GetCurve().Accumulate(Delta.GetCurve(), Weight);
}

void FAnimInstanceProxy::SlotEvaluatePose(const FName& SlotNodeName, const FAnimationPoseData& SourceAnimationPoseData,
	float InSourceWeight, FAnimationPoseData& OutBlendedAnimationPoseData, float /*InBlendWeight*/, float InTotalNodeWeight)
{
	FAnimationPoseData& Out = OutBlendedAnimationPoseData;
	for (FTransform& Bone : Out.GetPose().GetMutableBones())
	{
		Bone = StandIn::EmptySum();
	}
	Out.GetCurve().Empty();
	if (FAnimWeight::IsRelevant(InSourceWeight))
	{
		BlendIntoSum(Out, SourceAnimationPoseData, InSourceWeight);
		Out.GetAttributes().CopyFrom(SourceAnimationPoseData.GetAttributes());
	}
	for (const bool bAdditive : {false, true})
	{
		for (const FMontageEvaluationState& State : MontageEvaluationData)
		{
			const FAnimTrack* Track = TrackInSlot(State, SlotNodeName);
			if (!Track || Track->IsAdditive() != bAdditive)
			{
				continue;
			}
			FPoseContext Sample(this);
			FAnimationPoseData SampleData(Sample);
			Track->GetAnimationPose(SampleData,
				FAnimExtractContext(
					State.MontagePosition, RootMotionMode != ERootMotionMode::NoRootMotionExtraction, State.DeltaTimeRecord));
			FBlendedCurve MontageCurves;
			StandIn::SampleCurves(*State.Montage.Get(), State.MontagePosition, GetRequiredBones(), MontageCurves);
			Sample.Curve.Combine(MontageCurves);

			const float Weight = State.BlendInfo.GetBlendedValue() / FMath::Max(InTotalNodeWeight, 1.0f);
			bAdditive ? ApplyAdditivePose(Out, SampleData, Weight, Track->IsRotationOffsetAdditive())
					  : BlendIntoSum(Out, SampleData, Weight);
		}
		Out.GetPose().NormalizeRotations();
	}
}

bool FAnimInstanceProxy::GetSlotInertializationRequestData(const FName& /*SlotName*/, FInertializationRequest& OutRequest)
{
	// In playback, every slot is in the default group.
	if (InertializationSeconds.IsSet())
	{
		OutRequest.Duration = InertializationSeconds.GetValue();
	}
	return InertializationSeconds.IsSet();
}
