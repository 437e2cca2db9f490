#include "Animation/AnimSequence.h"

#include "Animation/AnimCurveUtils.h"
#include "Animation/AnimationPoseData.h"
#include "Animation/Skeleton.h"
#include "BonePose.h"
#include "ClipData.h"
#include "PoseMath.h"
#include "Sampling.h"

namespace StandIn
{
namespace
{
/** In the skeleton's bone order. */
using FSkeletonPose = TArray<FTransform, FAnimStackAllocator>;

struct FKeySpan
{
	int32 From;
	int32 To;
	float Alpha;
};

FKeySpan KeysAround(const UAnimSequence& Sequence, double Time)
{
	const FClipData& Data = FClipData::Of(Sequence);
	const double Frame = FMath::Clamp(Time * Data.Rate.AsDecimal(), 0.0, static_cast<double>(Data.Frames));
	// A time that is a key's but for rounding must not step back to the key before.
	const bool bStep = Sequence.Interpolation == EAnimInterpolationType::Step;
	const int32 From = static_cast<int32>(Frame + (bStep ? 1e-4 : 0.0));
	return {From, FMath::Min(From + 1, Data.Frames), bStep ? 0.0f : static_cast<float>(Frame - From)};
}

template <typename PoseAtKeyType>
FSkeletonPose Interpolate(const UAnimSequence& Sequence, double Time, PoseAtKeyType PoseAtKey)
{
	const FKeySpan Span = KeysAround(Sequence, Time);
	FSkeletonPose Pose = PoseAtKey(Sequence, Span.From);
	const FSkeletonPose Next = PoseAtKey(Sequence, Span.To);
	for (int32 Bone = 0; Bone < Pose.Num(); ++Bone)
	{
		Pose[Bone].Blend(FTransform(Pose[Bone]), Next[Bone], Span.Alpha);
	}
	return Pose;
}

/** As authored, with each virtual bone following its target. */
FSkeletonPose FullPoseAtKey(const UAnimSequence& Sequence, int32 Key)
{
	const FReferenceSkeleton& Bones = Sequence.GetSkeleton()->GetReferenceSkeleton();
	FSkeletonPose Pose(Bones.GetRefBonePose());
	FSkeletonPose InComponent;
	InComponent.Reserve(Pose.Num());
	for (int32 Bone = 0; Bone < Pose.Num(); ++Bone)
	{
		const FName Name = Bones.GetBoneName(Bone);
		const int32 Parent = Bones.GetParentIndex(Bone);
		if (Bone >= Bones.GetRawBoneNum())
		{
			const FVirtualBone* Virtual = Sequence.GetSkeleton()->GetVirtualBones().FindByPredicate(
				[Name](const FVirtualBone& Other) { return Other.VirtualBoneName == Name; });
			Pose[Bone] = InComponent[Bones.FindBoneIndex(Virtual->TargetBoneName)].GetRelativeTransform(InComponent[Parent]);
		}
		else if (const FBoneTrack* Track = FClipData::Of(Sequence).FindTrack(Name))
		{
			Pose[Bone] = KeyAt(*Track, Key);
		}
		InComponent.Add(Pose[Bone] * (Bone == 0 ? FTransform::Identity : InComponent[Parent]));
	}
	return Pose;
}

/** Null for the reference pose. */
const UAnimSequence* AdditiveBase(const UAnimSequence& Sequence, double Time, double& OutBaseTime)
{
	const UAnimSequence* Base = Sequence.RefPoseType == ABPT_RefPose ? nullptr
		: Sequence.RefPoseType == ABPT_LocalAnimFrame                ? &Sequence
																	 : Sequence.RefPoseSeq.Get();
	if (Base)
	{
		const FClipData& Data = FClipData::Of(*Base);
		OutBaseTime = Sequence.RefPoseType == ABPT_AnimScaled ? Data.GetPlayLength() * Time / FClipData::Of(Sequence).GetPlayLength()
															  : Sequence.RefFrameIndex / Data.Rate.AsDecimal();
	}
	return Base;
}

FSkeletonPose DeltaAtKey(const UAnimSequence& Sequence, int32 Key)
{
	const FReferenceSkeleton& Bones = Sequence.GetSkeleton()->GetReferenceSkeleton();
	double BaseTime = 0.0;
	const UAnimSequence* BaseSequence = AdditiveBase(Sequence, Key / FClipData::Of(Sequence).Rate.AsDecimal(), BaseTime);
	FSkeletonPose Base = BaseSequence ? Interpolate(*BaseSequence, BaseTime, FullPoseAtKey) : FSkeletonPose(Bones.GetRefBonePose());
	FSkeletonPose Pose = FullPoseAtKey(Sequence, Key);
	if (Sequence.AdditiveAnimType == AAT_RotationOffsetMeshSpace)
	{
		const auto ParentOf = [&Bones](int32 Bone) { return Bones.GetParentIndex(Bone); };
		RotationsToMeshSpace(Pose, ParentOf);
		RotationsToMeshSpace(Base, ParentOf);
	}
	for (int32 Bone = 0; Bone < Pose.Num(); ++Bone)
	{
		Pose[Bone] = AdditiveDelta(Pose[Bone], Base[Bone]);
	}
	return Pose;
}

/** From the reference pose that the clip was authored on to that of the mesh. */
FTransform Retarget(
	FTransform Bone, EBoneTranslationRetargetingMode::Type Mode, const FTransform& Authored, const FTransform& Target, bool bAdditive)
{
	const FVector From = Authored.GetTranslation();
	const FVector To = Target.GetTranslation();
	const bool bHasLength = From.Size() > UE_KINDA_SMALL_NUMBER;
	if (Mode == EBoneTranslationRetargetingMode::Skeleton)
	{
		Bone.SetTranslation(bAdditive ? FVector::ZeroVector : To);
	}
	else if (Mode == EBoneTranslationRetargetingMode::AnimationScaled && bHasLength)
	{
		Bone.SetTranslation(Bone.GetTranslation() * (To.Size() / From.Size()));
	}
	else if (Mode == EBoneTranslationRetargetingMode::AnimationRelative && !bAdditive)
	{
		Bone = ApplyAdditive(Target, AdditiveDelta(Bone, Authored), 1.0);
	}
	else if (Mode == EBoneTranslationRetargetingMode::OrientAndScale && !bAdditive && bHasLength && To.Size() > UE_KINDA_SMALL_NUMBER)
	{
		const FQuat Turn = FQuat::FindBetweenNormals(From * (1 / From.Size()), To * (1 / To.Size()));
		Bone.SetTranslation(Turn.RotateVector(Bone.GetTranslation()) * (To.Size() / From.Size()));
	}
	return Bone;
}

FTransform RootAt(const UAnimSequence& Sequence, double Time)
{
	const FMemMark Mark(FMemStack::Get());
	return Interpolate(Sequence, Time, FullPoseAtKey)[0];
}

FTransform LockedRoot(const UAnimSequence& Sequence, const FBoneContainer& Bones)
{
	if (Sequence.RootMotionRootLock == ERootMotionRootLock::AnimFirstFrame)
	{
		return Interpolate(Sequence, 0.0, Sequence.IsValidAdditive() ? DeltaAtKey : FullPoseAtKey)[0];
	}
	FTransform Root = Sequence.RootMotionRootLock == ERootMotionRootLock::Zero ? FTransform::Identity
																			   : Bones.GetRefPoseTransform(FCompactPoseBoneIndex(0));
	Root.SetScale3D(Root.GetScale3D() - FVector(Sequence.IsValidAdditive() ? 1.0 : 0.0));
	return Root;
}
}

FTransform RootMotionBetween(const UAnimSequence& Sequence, double From, double To)
{
	const auto InComponent = [&Sequence](double Time)
	{
		FTransform Root = RootAt(Sequence, Time);
		if (Sequence.bUseNormalizedRootMotionScale)
		{
			Root.SetScale3D(FVector(1.0));
		}
		return Sequence.GetSkeleton()->GetRefLocalPoses()[0].Inverse() * Root;
	};
	return InComponent(To).GetRelativeTransform(InComponent(From));
}

void SampleCurves(const UAnimSequenceBase& Asset, double Time, const FBoneContainer& Bones, FBlendedCurve& OutCurves)
{
	const TArray<FFloatCurve>& Curves = FClipData::Of(Asset).Curves.FloatCurves;
	const auto NameOf = [&Curves](int32 Index) { return Curves[Index].GetName(); };
	const auto ValueOf = [&Curves, Time](int32 Index) { return Curves[Index].Evaluate(static_cast<float>(Time)); };
	UE::Anim::FCurveUtils::BuildUnsorted(OutCurves, Curves.Num(), NameOf, ValueOf, &Bones.GetCurveFilter());
}
}

bool UAnimSequence::IsValidAdditive() const
{
	const bool bNeedsSequence = RefPoseType == ABPT_AnimScaled || RefPoseType == ABPT_AnimFrame;
	return AdditiveAnimType != AAT_None && RefPoseType != ABPT_None && (RefPoseSeq || !bNeedsSequence);
}

void UAnimSequence::GetAnimationPose(FAnimationPoseData& OutPoseData, const FAnimExtractContext& ExtractionContext) const
{
	StandIn::FClipData& Keys = StandIn::FClipData::Of(*this);
	++Keys.Samples;
	const double Time = ExtractionContext.CurrentTime;
	const bool bAdditive = IsValidAdditive();
	FCompactPose& Pose = OutPoseData.GetPose();
	const FBoneContainer& Required = Pose.GetBoneContainer();
	const FReferenceSkeleton& Bones = GetSkeleton()->GetReferenceSkeleton();
	const StandIn::FSkeletonPose Sampled = StandIn::Interpolate(*this, Time, bAdditive ? StandIn::DeltaAtKey : StandIn::FullPoseAtKey);
	const bool bHasOwnSource = RetargetSource.IsNone() && !RetargetSourceAssetReferencePose.IsEmpty();
	const TArray<FTransform>& Authored = bHasOwnSource ? RetargetSourceAssetReferencePose : GetSkeleton()->GetRefLocalPoses(RetargetSource);

	// A bone without a track keeps the mesh's own reference pose.
	bAdditive ? Pose.ResetToAdditiveIdentity() : Pose.ResetToRefPose();
	for (int32 Compact = 0; Compact < Pose.GetNumBones(); ++Compact)
	{
		const FCompactPoseBoneIndex Index(Compact);
		const FName Name = Required.GetReferenceSkeleton().GetBoneName(Required.MakeMeshPoseIndex(Index).GetInt());
		const int32 Bone = Bones.FindBoneIndex(Name);
		if (Bone != INDEX_NONE && (bAdditive || Bone >= Bones.GetRawBoneNum() || Keys.FindTrack(Name)))
		{
			Pose[Index] = StandIn::Retarget(Sampled[Bone], GetSkeleton()->GetBoneTranslationRetargetingMode(Bone), Authored[Bone],
				Required.GetRefPoseTransform(Index), bAdditive);
		}
	}
	if (!ExtractionContext.bIgnoreRootLock && (bForceRootLock || (bEnableRootMotion && ExtractionContext.bExtractRootMotion)))
	{
		Pose[FCompactPoseBoneIndex(0)] = StandIn::LockedRoot(*this, Required);
	}

	StandIn::SampleCurves(*this, Time, Required, OutPoseData.GetCurve());
	double BaseTime = 0.0;
	if (const UAnimSequence* Base = bAdditive ? StandIn::AdditiveBase(*this, Time, BaseTime) : nullptr)
	{
		FBlendedCurve BaseCurves;
		StandIn::SampleCurves(*Base, BaseTime, Required, BaseCurves);
		OutPoseData.GetCurve().Accumulate(BaseCurves, -1.0f);
	}
}
