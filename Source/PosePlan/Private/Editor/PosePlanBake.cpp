#include "PosePlanBake.h"

#if WITH_EDITOR
#include "Animation/AnimCurveFilter.h"
#include "Animation/AnimCurveTypes.h"
#include "Animation/AnimData/IAnimationDataModel.h"
#include "Animation/AnimSequence.h"
#include "Animation/AnimTypes.h"
#include "Animation/AnimationAsset.h"
#include "Animation/AnimationPoseData.h"
#include "Animation/AttributesRuntime.h"
#include "Animation/Skeleton.h"
#include "BoneContainer.h"
#include "BonePose.h"
#include "Misc/EngineVersionComparison.h"
#include "Misc/Guid.h"
#include "Misc/MemStack.h"
#include "PosePlanConvert.h"
#include "PosePlanEngineCalls.h"
#include "ReferenceSkeleton.h"

namespace PosePlan
{
/** Only for values without padding or pointers. */
template <typename ValueType>
static void AppendToDataId(TArray<uint8>& DataId, const ValueType& Value)
{
	DataId.Append(reinterpret_cast<const uint8*>(&Value), static_cast<int32>(sizeof(Value)));
}

static void AppendKeysToDataId(TArray<uint8>& DataId, const UAnimSequence& Sequence)
{
	if (const IAnimationDataModel* Model = Sequence.GetDataModel())
	{
		AppendToDataId(DataId, Model->GenerateGuid());
	}
	AppendToDataId(DataId, Sequence.Interpolation);

	// The proportions that the clip was made for are one of these two.
	for (const FTransform& Bone : Sequence.RetargetSourceAssetReferencePose)
	{
		AppendToDataId(DataId, ToBridge(Bone));
	}
	if (const USkeleton* Skeleton = Sequence.GetSkeleton())
	{
		for (const FTransform& Bone : Skeleton->GetRefLocalPoses(Sequence.RetargetSource))
		{
			AppendToDataId(DataId, ToBridge(Bone));
		}
	}
}

/** What sampling depends on, beyond the bones and settings that the bake hashes itself. */
static TArray<uint8> MakeDataId(const UAnimSequence& Sequence)
{
	TArray<uint8> DataId;
	AppendToDataId<int32>(DataId, ENGINE_MAJOR_VERSION);
	AppendToDataId<int32>(DataId, ENGINE_MINOR_VERSION);

	AppendKeysToDataId(DataId, Sequence);
	if (Sequence.IsValidAdditive())
	{
		AppendToDataId<int32>(DataId, Sequence.RefPoseType.GetValue());
		AppendToDataId<int32>(DataId, Sequence.RefFrameIndex);
	}
	if (const UAnimSequence* Base = GetAdditiveBase(Sequence))
	{
		AppendKeysToDataId(DataId, *Base);
	}

	const USkeleton& Skeleton = *Sequence.GetSkeleton();
	for (int32 Bone = 0; Bone < Skeleton.GetReferenceSkeleton().GetRawBoneNum(); ++Bone)
	{
		AppendToDataId<int32>(DataId, Skeleton.GetBoneTranslationRetargetingMode(Bone, /*bDisableRetargeting*/ false));
	}
	for (const FVirtualBone& Bone : Skeleton.GetVirtualBones())
	{
		AppendToDataId<int32>(DataId, Skeleton.GetReferenceSkeleton().FindBoneIndex(Bone.TargetBoneName));
	}
	return DataId;
}

static bool HasTrack(const UAnimSequence* Sequence, FName Bone)
{
	return Sequence != nullptr && Sequence->GetDataModel() != nullptr && Sequence->GetDataModel()->IsValidBoneTrackName(Bone);
}

static poseplan::RootLock GetRootLock(const UAnimSequence& Sequence)
{
	switch (Sequence.RootMotionRootLock.GetValue())
	{
	case ERootMotionRootLock::AnimFirstFrame:
		return poseplan::RootLock::AnimFirstFrame;
	case ERootMotionRootLock::Zero:
		return poseplan::RootLock::Zero;
	default:
		return poseplan::RootLock::RefPose;
	}
}

UAnimSequence* GetAdditiveBase(const UAnimSequence& Sequence)
{
	const bool bUsesClip = Sequence.RefPoseType == ABPT_AnimScaled || Sequence.RefPoseType == ABPT_AnimFrame;
	return Sequence.AdditiveAnimType != AAT_None && bUsesClip ? Sequence.RefPoseSeq.Get() : nullptr;
}

TArray<poseplan::SkeletonBone> DescribeBones(const USkeleton& Skeleton, FPosePlanTextPool& Pool)
{
	const FReferenceSkeleton& Reference = Skeleton.GetReferenceSkeleton();
	TArray<poseplan::SkeletonBone> Bones;
	for (int32 Bone = 0; Bone < Reference.GetNum(); ++Bone)
	{
		Bones.Add(
			{Pool.Add(Reference.GetBoneName(Bone).ToString()), Reference.GetParentIndex(Bone), ToBridge(Reference.GetRefBonePose()[Bone])});
	}
	return Bones;
}

rust::Box<poseplan::Bake> BeginClipBake(
	rust::Slice<const uint8> Asset, const UAnimSequence& Sequence, rust::Vec<poseplan::Problem>& Problems)
{
	FPosePlanTextPool Pool;
	const TArray<poseplan::SkeletonBone> Bones = DescribeBones(*Sequence.GetSkeleton(), Pool);
	const TArray<uint8> DataId = MakeDataId(Sequence);

	poseplan::SequenceSettings Settings{};
	Settings.data_id = ToSlice(DataId);
	Settings.length = Sequence.GetPlayLength();
	Settings.keys = Sequence.GetDataModel()->GetNumberOfKeys();
	Settings.rate_scale = Sequence.RateScale;
	Settings.is_looping = Sequence.bLoop;
	Settings.is_stepped = Sequence.Interpolation == EAnimInterpolationType::Step;
	Settings.additive = GetAdditiveKind(Sequence);
	Settings.has_root_motion = Sequence.bEnableRootMotion;
	Settings.is_root_lock_forced = Sequence.bForceRootLock;
	Settings.is_root_motion_scaled = !Sequence.bUseNormalizedRootMotionScale;
	Settings.root_lock = GetRootLock(Sequence);

	TArray<poseplan::SequenceMark> Notifies;
	for (const FAnimNotifyEvent& Notify : Sequence.Notifies)
	{
		const FNotifyTimes Times = GetNotifyTimes(Notify);
		Notifies.Add({Pool.Add(Notify.NotifyName.ToString()), Times.Start, Times.Duration});
	}
	TArray<poseplan::SequenceMark> Markers;
	for (const FAnimSyncMarker& Marker : Sequence.AuthoredSyncMarkers)
	{
		Markers.Add({Pool.Add(Marker.MarkerName.ToString()), Marker.Time, 0.0});
	}
	rust::Box<poseplan::Bake> Bake =
		poseplan::new_clip_bake(Asset, ToSlice(Bones), Settings, ToSlice(Notifies), ToSlice(Markers), Problems);

	const FReferenceSkeleton& Reference = Sequence.GetSkeleton()->GetReferenceSkeleton();
	for (int32 Bone = 0; Bone < Reference.GetRawBoneNum(); ++Bone)
	{
		// An additive differs from its base wherever either has keys.
		const FName BoneName = Reference.GetBoneName(Bone);
		if (!HasTrack(&Sequence, BoneName) && !HasTrack(GetAdditiveBase(Sequence), BoneName))
		{
			Bake->leave_unkeyed(Bone);
		}
	}
	return Bake;
}

static void SampleFrame(const UAnimSequence& Sequence, const FBoneContainer& Container, double Time, poseplan::Bake& Bake)
{
	const FMemMark Mark(FMemStack::Get());
	FCompactPose Pose;
	Pose.SetBoneContainer(&Container);
	Pose.ResetToRefPose();
	FBlendedCurve Curve;
	Curve.InitFrom(Container);
	UE::Anim::FStackAttributeContainer Attributes;
	FAnimationPoseData PoseData(Pose, Curve, Attributes);

	FAnimExtractContext Context(Time, /*bExtractRootMotion*/ false, FDeltaTimeRecord(), /*bLooping*/ false);
	Context.bIgnoreRootLock = true;
	Sequence.GetAnimationPose(PoseData, Context);

	TArray<poseplan::Transform> Bones;
	Bones.Reserve(Pose.GetNumBones());
	for (int32 Bone = 0; Bone < Pose.GetNumBones(); ++Bone)
	{
		Bones.Add(ToBridge(Pose[FCompactPoseBoneIndex(Bone)]));
	}
	FPosePlanTextPool Pool;
	TArray<poseplan::SampledCurve> Curves;
	Curve.ForEachElement(
		[&Pool, &Curves](const UE::Anim::FCurveElement& Element) { Curves.Add({Pool.Add(Element.Name.ToString()), Element.Value}); });
	Bake.add_frame(ToSlice(Bones), ToSlice(Curves));
}

void SampleFrames(const UAnimSequence& Sequence, poseplan::Bake& Bake)
{
	USkeleton& Skeleton = *Sequence.GetSkeleton();
	TArray<FBoneIndexType> EveryBone;
	for (int32 Bone = 0; Bone < Skeleton.GetReferenceSkeleton().GetNum(); ++Bone)
	{
		EveryBone.Add(static_cast<FBoneIndexType>(Bone));
	}

	// On the skeleton, every clip arrives in the skeleton's proportions, whichever mesh it was made for.
	FBoneContainer Container;
	Container.InitializeTo(EveryBone, UE::Anim::FCurveFilterSettings(UE::Anim::ECurveFilterMode::None), Skeleton);

	// The source keys are the same whether or not the engine has finished compressing, and have lost nothing yet.
	Container.SetUseRAWData(true);

	for (const double Time : Bake.sample_times())
	{
		SampleFrame(Sequence, Container, Time, Bake);
	}
}
} // namespace PosePlan
#endif
