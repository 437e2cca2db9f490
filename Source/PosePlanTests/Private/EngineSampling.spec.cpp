// What baking and retargeting assume about GetAnimationPose, checked by arithmetic on the keys. These need no world.

#include "Animation/AnimationPoseData.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
#include "Animation/AnimData/IAnimationDataModel.h"
#include "Misc/Guid.h"

namespace PosePlanTests
{
struct FSampledClip : public FTestAssets
{
	static constexpr int32 Frame = 10;
	static constexpr double Seconds = static_cast<double>(Frame) / FTestKeys::FramesPerSecond;

	FTestPose KeysAt(int32 At) const
	{
		FTestPose Pose;
		for (const FTestTrack& Track : Keys.Tracks)
		{
			Pose.Bones.Add(Track.Bone, Track.Keys[At]);
		}
		return Pose;
	}

	const TArray<FTestBone> Bones = HumanBones();
	const FTestKeys Keys =
		WithTravel(SwayKeys(Bones, 1, {{TEXT("stride"), 0.0f, 3.0f}, {TEXT("effort"), 5.0f, 8.0f}}), FVector(90.0, 0.0, 0.0));
	USkeleton& Skeleton = *MakeSkeleton(Bones);
	USkeletalMesh& Mesh = *MakeMesh(Skeleton, Bones);
	USkeletalMesh& Tall = *MakeMesh(Skeleton, WithOtherProportions(Bones));
	UAnimSequence& Sequence = *MakeSequence(Skeleton, Keys);
};

BEGIN_DEFINE_SPEC(FPosePlanEngineSamplingSpec, "PosePlan.EngineFacts.Sampling", InEditor)
/** A rule gives a bone's transform from its key, and from its reference poses in the skeleton and the mesh. */
using FRule = FTransform (*)(FTransform, const FTransform&, const FTransform&);
void DefineRetargeting(const TCHAR* Fact, EBoneTranslationRetargetingMode::Type Mode, FRule Rule);
END_DEFINE_SPEC(FPosePlanEngineSamplingSpec)

void FPosePlanEngineSamplingSpec::DefineRetargeting(const TCHAR* Fact, EBoneTranslationRetargetingMode::Type Mode, FRule Rule)
{
	It(Fact, [this, Mode, Rule]
	{
		FSampledClip Clip;
		Clip.Skeleton.SetBoneTranslationRetargetingMode(1, Mode, true);
		FTestPose Expected = Clip.KeysAt(Clip.Frame);
		Expected.Bones.Remove(TEXT("root"));
		for (auto& Bone : Expected.Bones)
		{
			Bone.Value = Rule(Bone.Value, ReferencePose(Clip.Mesh).Bones[Bone.Key], ReferencePose(Clip.Tall).Bones[Bone.Key]);
		}
		TestPose(*this, TEXT("On the tall mesh"), EnginePose(Clip.Sequence, Clip.Tall, Clip.Seconds), Expected);
	});
}

void FPosePlanEngineSamplingSpec::Define()
{
	It("GetAnimationPose gives the source keys, blends them linearly, and fills curves", [this]
	{
		FSampledClip Clip;
		FTestPose Expected = Blended(Clip.KeysAt(Clip.Frame), Clip.KeysAt(Clip.Frame + 1), 0.5f);
		Expected.Curves.Add(TEXT("stride"), 1.05f);
		TestPose(*this, TEXT("Between two keys"), EnginePose(Clip.Sequence, Clip.Mesh, Clip.Seconds + FrameSeconds / 2.0), Expected);
		TestEqual(TEXT("Keys"), Clip.Sequence.GetDataModel()->GetNumberOfKeys(), Clip.Keys.Frames + 1);
	});

	It("GetAnimationPose ignores Rate Scale", [this]
	{
		FSampledClip Clip;
		Clip.Sequence.RateScale = 2.0f;
		TestPose(*this, TEXT("The pose"), EnginePose(Clip.Sequence, Clip.Mesh, Clip.Seconds), Clip.KeysAt(Clip.Frame));
		TestEqual(TEXT("The length"), Clip.Sequence.GetPlayLength(), 1.0f);
	});

	It("a bone with no track takes the mesh's reference pose", [this]
	{
		FSampledClip Clip;
		const UAnimSequence& Headless = *Clip.MakeSequence(Clip.Skeleton, SwayKeys(WithoutBone(Clip.Bones, TEXT("head")), 1));
		TestEqual(TEXT("The head"), EnginePose(Headless, Clip.Tall, Clip.Seconds).Bones[TEXT("head")],
			ReferencePose(Clip.Tall).Bones[TEXT("head")]);
	});

	It("a virtual bone has no track, and is sampled as its target seen from its source", [this]
	{
		FSampledClip Clip;
		FName Virtual;
		Clip.Skeleton.AddNewVirtualBone(TEXT("hand_r"), TEXT("hand_l"), Virtual);
		USkeletalMesh& Mesh = *Clip.MakeMesh(Clip.Skeleton, Clip.Bones);
		FTestPose Expected = Clip.KeysAt(Clip.Frame);
		Expected.Bones.Add(Virtual,
			InComponentSpace(Expected, Mesh, TEXT("hand_l")).GetRelativeTransform(InComponentSpace(Expected, Mesh, TEXT("hand_r"))));
		TestFalse(TEXT("It has a track"), Clip.Sequence.GetDataModel()->IsValidBoneTrackName(Virtual));
		TestPose(*this, TEXT("The pose"), EnginePose(Clip.Sequence, Mesh, Clip.Seconds), Expected);
	});

	for (const bool bMeshSpace : {false, true})
	{
		It(bMeshSpace ? "a mesh-space additive turns in component space, and moves and scales locally"
					  : "an additive is rotation = delta x base, translation added, and scale = base x (1 + delta)",
			[this, bMeshSpace]
		{
			FSampledClip Clip;
			Clip.Sequence.AdditiveAnimType = bMeshSpace ? AAT_RotationOffsetMeshSpace : AAT_LocalSpaceBase;
			Clip.Sequence.RefPoseType = ABPT_LocalAnimFrame;
			Clip.Sequence.RefFrameIndex = 0;
			const FTestPose Difference = EnginePose(Clip.Sequence, Clip.Mesh, Clip.Seconds);
			TestPose(*this, TEXT("Added to its base"), WithAdditive(Clip.KeysAt(0), Difference, 1.0f, Clip.Mesh, bMeshSpace),
				Clip.KeysAt(Clip.Frame));
			TestEqual(TEXT("A curve is less the base's"), Difference.Curves.FindRef(TEXT("effort")), 1.0f);
		});
	}

	It("the root is locked when motion is extracted or the lock is forced, unless bIgnoreRootLock", [this]
	{
		FSampledClip Clip;
		const auto RootX = [&Clip](bool bExtract, bool bIgnoreLock)
		{
			FAnimExtractContext Context(Clip.Seconds, bExtract, {}, false);
			Context.bIgnoreRootLock = bIgnoreLock;
			const FTestPose Pose =
				MakePose(AllBonesOf(Clip.Mesh), [&](FAnimationPoseData& Data) { Clip.Sequence.GetAnimationPose(Data, Context); });
			return Pose.Bones[TEXT("root")].GetTranslation().X;
		};
		TestEqual(TEXT("Without root motion"), RootX(true, false), 30.0);
		Clip.Sequence.bEnableRootMotion = true;
		TestEqual(TEXT("Not extracted"), RootX(false, false), 30.0);
		TestEqual(TEXT("Extracted"), RootX(true, false), 0.0);
		Clip.Sequence.bForceRootLock = true;
		TestEqual(TEXT("Forced"), RootX(false, false), 0.0);
		TestEqual(TEXT("Ignored"), RootX(false, true), 30.0);
	});

	It("the root locks to the reference pose, to its first frame or to zero", [this]
	{
		FTestAssets Assets;
		TArray<FTestBone> Bones = HumanBones();
		Bones[0].Reference = FTransform(FVector(0.0, 0.0, 7.0));
		FTestKeys Keys = WithTravel(FTestKeys(), FVector(90.0, 0.0, 0.0));
		Keys.Tracks[0].Keys[0] = FTransform(FVector(0.0, 3.0, 0.0));
		USkeleton& Skeleton = *Assets.MakeSkeleton(Bones);
		UAnimSequence& Sequence = *Assets.MakeSequence(Skeleton, Keys);
		Sequence.bEnableRootMotion = true;
		const auto LockedAt = [&](ERootMotionRootLock::Type Lock)
		{
			Sequence.RootMotionRootLock = Lock;
			return EnginePose(Sequence, *Assets.MakeMesh(Skeleton, Bones), 0.5, true).Bones[TEXT("root")];
		};
		TestEqual(TEXT("RefPose"), LockedAt(ERootMotionRootLock::RefPose), Bones[0].Reference);
		TestEqual(TEXT("AnimFirstFrame"), LockedAt(ERootMotionRootLock::AnimFirstFrame), Keys.Tracks[0].Keys[0]);
		TestEqual(TEXT("Zero"), LockedAt(ERootMotionRootLock::Zero), FTransform::Identity);
	});

	It("the data model's guid changes with bone keys and with curve keys, and not by itself", [this]
	{
		FSampledClip Clip;
		const auto GuidWith = [&Clip](int32 Seed, float LastStride)
		{
			FTestAssets::SetKeys(Clip.Sequence, SwayKeys(Clip.Bones, Seed, {{TEXT("stride"), 0.0f, LastStride}}));
			return Clip.Sequence.GetDataModel()->GenerateGuid();
		};
		const FGuid First = GuidWith(1, 3.0f);
		TestTrue(TEXT("Asked again"), Clip.Sequence.GetDataModel()->GenerateGuid() == First);
		TestFalse(TEXT("With another curve"), GuidWith(1, 4.0f) == First);
		TestFalse(TEXT("With other bones"), GuidWith(2, 3.0f) == First);
	});

	DefineRetargeting(TEXT("retargeting by Animation keeps the key"), EBoneTranslationRetargetingMode::Animation,
		[](FTransform Key, const FTransform&, const FTransform&) { return Key; });

	DefineRetargeting(TEXT("retargeting by Skeleton takes the mesh's translation"), EBoneTranslationRetargetingMode::Skeleton,
		[](FTransform Key, const FTransform&, const FTransform& To)
	{
		Key.SetTranslation(To.GetTranslation());
		return Key;
	});

	DefineRetargeting(TEXT("retargeting by AnimationScaled scales the translation by the ratio of lengths"),
		EBoneTranslationRetargetingMode::AnimationScaled, [](FTransform Key, const FTransform& From, const FTransform& To)
	{
		Key.SetTranslation(Key.GetTranslation() * (To.GetTranslation().Size() / From.GetTranslation().Size()));
		return Key;
	});

	DefineRetargeting(TEXT("retargeting by AnimationRelative keeps the key's difference from the reference pose"),
		EBoneTranslationRetargetingMode::AnimationRelative, [](FTransform Key, const FTransform& From, const FTransform& To)
	{
		return FTransform(Key.GetRotation() * From.GetRotation().Inverse() * To.GetRotation(),
			Key.GetTranslation() + To.GetTranslation() - From.GetTranslation(), Key.GetScale3D() * To.GetScale3D() / From.GetScale3D());
	});

	DefineRetargeting(TEXT("retargeting by OrientAndScale turns and scales the translation as the bone differs"),
		EBoneTranslationRetargetingMode::OrientAndScale, [](FTransform Key, const FTransform& From, const FTransform& To)
	{
		const FQuat Turn = FQuat::FindBetweenNormals(From.GetTranslation().GetSafeNormal(), To.GetTranslation().GetSafeNormal());
		Key.SetTranslation(Turn.RotateVector(Key.GetTranslation()) * (To.GetTranslation().Size() / From.GetTranslation().Size()));
		return Key;
	});
}
} // namespace PosePlanTests
#endif
