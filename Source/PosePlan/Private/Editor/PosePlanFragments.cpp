#include "PosePlanFragments.h"

#if WITH_EDITOR
#include "AlphaBlend.h"
#include "Animation/AnimCompositeBase.h"
#include "Animation/AnimMontage.h"
#include "Animation/AnimSequence.h"
#include "Animation/AnimTypes.h"
#include "Animation/BlendProfile.h"
#include "Animation/BlendSpace.h"
#include "Animation/BlendSpace1D.h"
#include "Animation/MirrorDataTable.h"
#include "Animation/Skeleton.h"
#include "BoneIndices.h"
#include "Math/Axis.h"
#include "PosePlanBake.h"
#include "PosePlanConvert.h"
#include "PosePlanEngineCalls.h"
#include "ReferenceSkeleton.h"
#include "Templates/Casts.h"

namespace PosePlan
{
static poseplan::MirrorAxis ToMirrorAxis(EAxis::Type Axis)
{
	switch (Axis)
	{
	case EAxis::X:
		return poseplan::MirrorAxis::X;
	case EAxis::Y:
		return poseplan::MirrorAxis::Y;
	case EAxis::Z:
		return poseplan::MirrorAxis::Z;
	default:
		return poseplan::MirrorAxis::Unknown;
	}
}

static poseplan::ProfileMode ToProfileMode(EBlendProfileMode Mode)
{
	switch (Mode)
	{
	case EBlendProfileMode::TimeFactor:
		return poseplan::ProfileMode::TimeFactor;
	case EBlendProfileMode::WeightFactor:
		return poseplan::ProfileMode::WeightFactor;
	default:
		return poseplan::ProfileMode::BlendMask;
	}
}

static poseplan::Blend ToMontageBlend(const FAlphaBlend& Blend, EMontageBlendMode Mode)
{
	poseplan::Blend Result{poseplan::BlendKind::Fade, Blend.GetBlendTime(), poseplan::Easing::Smooth};
	if (Mode == EMontageBlendMode::Inertialization)
	{
		Result.kind = poseplan::BlendKind::Inertial;
	}
	if (Blend.GetBlendOption() == EAlphaBlendOption::Linear)
	{
		Result.easing = poseplan::Easing::Linear;
	}
	else if (Blend.GetBlendOption() == EAlphaBlendOption::Sinusoidal)
	{
		Result.easing = poseplan::Easing::Sine;
	}
	return Result;
}

static void AppendNamePairs(const TMap<FName, FName>& Names, FPosePlanTextPool& Pool, TArray<poseplan::NamePair>& InOutPairs)
{
	for (const TPair<FName, FName>& Pair : Names)
	{
		InOutPairs.Add({Pool.Add(Pair.Key.ToString()), Pool.Add(Pair.Value.ToString())});
	}
}

void AddBlendSpace(poseplan::Build& Build, rust::Slice<const uint8> Asset, const UBlendSpace& Space)
{
	TArray<poseplan::BlendAxis> Axes;
	const int32 NumAxes = Cast<UBlendSpace1D>(&Space) != nullptr ? 1 : 2;
	for (int32 Index = 0; Index < NumAxes; ++Index)
	{
		const FBlendParameter& Axis = Space.GetBlendParameter(Index);
		Axes.Add({Axis.Min, Axis.Max, Axis.bWrapInput, Space.InterpolationParam[Index].InterpolationTime});
	}

	FPosePlanTextPool Pool;
	TArray<poseplan::BlendSample> Samples;
	for (const FBlendSample& Sample : Space.GetBlendSamples())
	{
		const poseplan::Vector At = ToBridge(Sample.SampleValue);
		Samples.Add({Pool.Add(Sample.Animation != nullptr ? Sample.Animation->GetPathName() : FString()), {At.x, At.y}, Sample.RateScale});
	}
	Build.add_blend_space(Asset, ToSlice(Axes), ToSlice(Samples));
}

void AddMontage(poseplan::Build& Build, rust::Slice<const uint8> Asset, const UAnimMontage& Montage)
{
	FPosePlanTextPool Pool;
	TArray<poseplan::MontageSegment> Segments;
	for (const FSlotAnimationTrack& Slot : Montage.SlotAnimTracks)
	{
		const FString Group =
			Montage.GetSkeleton() != nullptr ? Montage.GetSkeleton()->GetSlotGroupName(Slot.SlotName).ToString() : FString();
		for (const FAnimSegment& Segment : Slot.AnimTrack.AnimSegments)
		{
			const UAnimSequenceBase* Sequence = Segment.GetAnimReference();
			Segments.Add({Pool.Add(Slot.SlotName.ToString()), Pool.Add(Group),
				Pool.Add(Sequence != nullptr ? Sequence->GetPathName() : FString()), Sequence != nullptr ? Sequence->RateScale : 1.0f,
				Segment.AnimStartTime, Segment.AnimEndTime, Segment.AnimPlayRate, Segment.LoopingCount});
		}
	}
	TArray<poseplan::MontageSection> Sections;
	for (const FCompositeSection& Section : Montage.CompositeSections)
	{
		Sections.Add({Pool.Add(Section.SectionName.ToString()), Section.GetTime(), Pool.Add(Section.NextSectionName.ToString())});
	}
	TArray<poseplan::MontageNotify> Notifies;
	for (const FAnimNotifyEvent& Notify : Montage.Notifies)
	{
		const FNotifyTimes Times = GetNotifyTimes(Notify);
		Notifies.Add({{Pool.Add(Notify.NotifyName.ToString()), Times.Start, Times.Duration}, Notify.IsBranchingPoint()});
	}
	Build.add_montage(Asset,
		{ToSlice(Segments), ToSlice(Sections), ToSlice(Notifies), ToMontageBlend(Montage.BlendIn, Montage.BlendModeIn),
			ToMontageBlend(Montage.BlendOut, Montage.BlendModeOut), Montage.bEnableAutoBlendOut, Montage.RateScale});
}

void AddMirrorTable(poseplan::Build& Build, rust::Slice<const uint8> Asset, const UMirrorDataTable& Table)
{
	FPosePlanTextPool Pool;
	TArray<poseplan::NamePair> Bones;
	if (Table.Skeleton != nullptr)
	{
		const FReferenceSkeleton& Names = Table.Skeleton->GetReferenceSkeleton();
		int32 Bone = 0;
		for (const FSkeletonPoseBoneIndex& Partner : Table.BoneToMirrorBoneIndex)
		{
			if (Names.IsValidIndex(Bone) && Names.IsValidIndex(Partner.GetInt()))
			{
				Bones.Add({Pool.Add(Names.GetBoneName(Bone).ToString()), Pool.Add(Names.GetBoneName(Partner.GetInt()).ToString())});
			}
			++Bone;
		}
	}

	TArray<poseplan::NamePair> Curves;
	AppendNamePairs(Table.CurveToMirrorCurveMap, Pool, Curves);
	TArray<poseplan::NamePair> Markers;
	AppendNamePairs(Table.SyncToMirrorSyncMap, Pool, Markers);
	AppendNamePairs(Table.AnimNotifyToMirrorAnimNotifyMap, Pool, Markers);
	Build.add_mirror_table(Asset, ToMirrorAxis(Table.MirrorAxis.GetValue()), ToSlice(Bones), ToSlice(Curves), ToSlice(Markers));
}

void AddBlendProfiles(poseplan::Build& Build, rust::Slice<const uint8> Asset, const USkeleton* Skeleton)
{
	if (Skeleton == nullptr)
	{
		Build.add_blend_profiles(Asset, {}, {});
		return;
	}

	FPosePlanTextPool Pool;
	const FReferenceSkeleton& Names = Skeleton->GetReferenceSkeleton();
	TArray<TArray<float>> AllScales;
	TArray<poseplan::BlendProfile> Profiles;
	for (const TObjectPtr<UBlendProfile>& Profile : Skeleton->BlendProfiles)
	{
		if (Profile == nullptr)
		{
			continue;
		}
		// Growing the outer array moves no scales.
		TArray<float>& Scales = AllScales.AddDefaulted_GetRef();
		for (int32 Bone = 0; Bone < Names.GetNum(); ++Bone)
		{
			Scales.Add(Profile->GetBoneBlendScale(Names.GetBoneName(Bone)));
		}
		Profiles.Add({Pool.Add(Profile->GetName()), ToProfileMode(Profile->Mode), ToSlice(Scales)});
	}
	const TArray<poseplan::SkeletonBone> Bones = DescribeBones(*Skeleton, Pool);
	Build.add_blend_profiles(Asset, ToSlice(Bones), ToSlice(Profiles));
}
} // namespace PosePlan
#endif
