#include "CoreMinimal.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/SkeletalMesh.h"
#include "GameFramework/Actor.h"
#include "Misc/AutomationTest.h"
#include "PosePlanAsset.h"
#include "PosePlanCompiled.h"
#include "PosePlanTestEditor.h"
#include "PosePlanTestListeners.h"
#include "PosePlanTestPoses.h"
#include "UObject/Package.h"

namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FBakingSpec, "PosePlan.Asset.Baking", InEditor)
void TestAdditive(EAdditiveAnimationType Type);
END_DEFINE_SPEC(FBakingSpec)

void FBakingSpec::TestAdditive(EAdditiveAnimationType Type)
{
	FEditorWorld W;
	UAnimSequence& Under = W.MakeSway(1);
	UAnimSequence& Base = W.MakeSway(2);

	// Only its base keys the left arm, which therefore differs too.
	UAnimSequence& Additive =
		*W.MakeSequence(W.Skeleton, SwayKeys(WithoutBone(W.Bones, TEXT("upperarm_l")), 3, {{TEXT("blink"), 0.25f, 4.0f}}));
	Additive.AdditiveAnimType = Type;
	Additive.RefPoseType = ABPT_AnimFrame;
	Additive.RefPoseSeq = &Base;
	Additive.RefFrameIndex = 4;

	const FString Text = TEXT("skeleton = $0\ntolerance = 0.0\n[clips]\nunder = { file = $1 }\nadded = { file = $2 }\n")
		TEXT("[[layers]]\nname = \"under\"\nsource = { clip = \"under\" }\n")
			TEXT("[[layers]]\nname = \"added\"\nstage = \"additive\"\nsource = { clip = \"added\" }\n");
	UPosePlanAsset* Plan = W.Adopt(W.MakePlan(Text, {&W.Skeleton, &Under, &Additive}));

	const auto TestSum = [&](const TCHAR* What)
	{
		const FTestActor Actor = W.Spawn(W.Mesh, Plan);
		W.Tick(9);
		const double Time = 9 * FrameSeconds;
		TestShows(*this, What, *Actor.Mesh,
			WithAdditive(
				EnginePose(Under, W.Mesh, Time), EnginePose(Additive, W.Mesh, Time), 1.0f, W.Mesh, Type == AAT_RotationOffsetMeshSpace));
	};
	TestSum(TEXT("As baked"));

	FTestAssets::SetKeys(Base, SwayKeys(W.Bones, 4));
	LetEditorCatchUp();
	TestSum(TEXT("After its base has changed"));

	Additive.RefFrameIndex = 11;
	Plan->Recompile();
	TestSum(TEXT("On another frame of its base"));
}

void FBakingSpec::Define()
{
	It("gives the engine's bones and curves at every key", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		const FTestActor Actor = W.Spawn(W.Mesh, &W.MakeOneClipPlan(Sway));
		for (int32 Frame = 1; Frame < 30; ++Frame)
		{
			W.Tick();
			TestShows(*this, FString::Printf(TEXT("Frame %d"), Frame), *Actor.Mesh, EnginePose(Sway, W.Mesh, Frame * FrameSeconds));
		}
	});

	It("gives the engine's local additive", [this]() { TestAdditive(AAT_LocalSpaceBase); });
	It("gives the engine's mesh-space additive", [this]() { TestAdditive(AAT_RotationOffsetMeshSpace); });

	It("holds a root where the engine locks it", [this]()
	{
		for (const ERootMotionRootLock::Type Lock :
			{ERootMotionRootLock::RefPose, ERootMotionRootLock::AnimFirstFrame, ERootMotionRootLock::Zero})
		{
			FEditorWorld W;
			FTestKeys Keys = WithTravel(SwayKeys(W.Bones, 1), FVector(120.0, 30.0, 0.0));
			for (FTransform& Key : Keys.Tracks.Last().Keys)
			{
				Key.SetTranslation(Key.GetTranslation() + FVector(5.0, -7.0, 2.0));
			}
			UAnimSequence& Walk = *W.MakeSequence(W.Skeleton, Keys);
			UPosePlanAsset& Plan = W.MakeOneClipPlan(Walk);
			W.TestPlays(*this, TEXT("Unlocked"), Plan, Walk);

			Walk.bEnableRootMotion = true;
			Walk.RootMotionRootLock = Lock;
			Plan.Recompile();
			W.TestPlays(*this, FString::Printf(TEXT("Lock %d"), static_cast<int32>(Lock)), Plan, Walk);
		}
	});

	It("moves a character along a turning root as the engine's montage does", [this]()
	{
		FEditorWorld W;
		FTestKeys Keys = WithTravel(SwayKeys(W.Bones, 1), FVector(120.0, 30.0, 0.0));
		for (FTransform& Key : Keys.Tracks.Last().Keys)
		{
			Key.SetRotation(FQuat(FVector(0.0, 0.0, 1.0), 0.5 + 0.01 * Key.GetTranslation().X));
		}
		UAnimSequence& Turn = *W.MakeSequence(W.Skeleton, Keys);
		Turn.bEnableRootMotion = true;

		// With this the engine hides the travel from any pose, unless it is told not to.
		Turn.bForceRootLock = true;

		const FTestActor ByPlan =
			W.Spawn(W.Mesh, W.Adopt(W.MakePlan(TEXT("root_motion = \"everything\"\n") + W.OneClipText(Turn), {})), true);
		ByPlan.Mesh->GetAnimInstance()->SetRootMotionMode(ERootMotionMode::RootMotionFromEverything);
		W.Tick(20);
		const FTransform Baked = ByPlan.Actor->GetActorTransform();

		// Afterwards, so that the two do not collide.
		ByPlan.Actor->Destroy();
		const FTestActor ByMontage = W.Spawn(W.Mesh, nullptr, true);
		ByMontage.Mesh->GetAnimInstance()->Montage_Play(W.MakeMontage(Turn, TEXT("DefaultSlot")));
		W.Tick(20);
		TestTrue(TEXT("It has travelled"), Baked.GetTranslation().Size() > 50.0);
		TestEqual(TEXT("Where it is"), Baked.GetTranslation(), ByMontage.Actor->GetActorLocation(), PositionTolerance);
		TestTrue(TEXT("How it faces"), Baked.GetRotation().Equals(ByMontage.Actor->GetActorTransform().GetRotation(), 1e-3));
	});

	It("plays at the sequence's rate scale", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		Sway.RateScale = 3.0f;
		Plan.Recompile();
		W.TestPlays(*this, TEXT("Three times as fast"), Plan, Sway);
	});

	It("loops if the sequence does, unless the text says otherwise", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		Sway.bLoop = true;
		const FTestActor Looping = W.Spawn(W.Mesh, &W.MakeOneClipPlan(Sway));
		const FTestActor Holding = W.Spawn(W.Mesh, &W.MakeOneClipPlan(Sway, TEXT(", loop = false")));
		W.Tick(38);
		TestShows(*this, TEXT("Looping"), *Looping.Mesh, EnginePose(Sway, W.Mesh, 8 * FrameSeconds));
		TestShows(*this, TEXT("Holding"), *Holding.Mesh, EnginePose(Sway, W.Mesh, 1.0));
	});

	It("bakes virtual bones", [this]()
	{
		FEditorWorld W;
		FName Virtual;
		W.Skeleton.AddNewVirtualBone(TEXT("hand_l"), TEXT("foot_r"), Virtual);
		USkeletalMesh& Mesh = *W.MakeMesh(W.Skeleton, W.Bones);
		UAnimSequence& Sway = W.MakeSway(1);
		const FTestActor Actor = W.Spawn(Mesh, &W.MakeOneClipPlan(Sway));
		W.Tick(7);
		const FTestPose Expected = EnginePose(Sway, Mesh, 7 * FrameSeconds);
		TestTrue(TEXT("The engine poses it"), Expected.Bones.Contains(Virtual));
		TestShows(*this, TEXT("With the virtual bone"), *Actor.Mesh, Expected);
	});

	It("brings a clip from the proportions that it was made for", [this]()
	{
		FEditorWorld W;
		W.Skeleton.SetBoneTranslationRetargetingMode(1, EBoneTranslationRetargetingMode::AnimationScaled, /*bChildrenToo*/ true);
		UAnimSequence& Sway = W.MakeSway(1);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		const FVector Before = EnginePose(Sway, W.Mesh, 0.0).Bones[TEXT("pelvis")].GetTranslation();

		for (const FTestBone& Bone : WithOtherProportions(W.Bones))
		{
			Sway.RetargetSourceAssetReferencePose.Add(Bone.Reference);
		}
		TestFalse(
			TEXT("The engine retargets it"), EnginePose(Sway, W.Mesh, 0.0).Bones[TEXT("pelvis")].GetTranslation().Equals(Before, 1.0));
		Plan.Recompile();
		W.TestPlays(*this, TEXT("From a taller source"), Plan, Sway);
	});

	It("keeps a reference only to a sequence that the engine samples", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UPosePlanAsset& Sampled = W.MakeOneClipPlan(Sway, TEXT(", sampled_by = \"engine\""));
		const UPosePlanCompiled* Baked = W.MakeOneClipPlan(Sway).GetCompiled();
		if (TestNotNull(TEXT("Baked"), Baked) && TestNotNull(TEXT("Sampled"), Sampled.GetCompiled()))
		{
			TestTrue(TEXT("The baked clip has none"), Baked->FindLink(0)->Sequence == nullptr);
			TestTrue(TEXT("The sampled clip has one"), Sampled.GetCompiled()->FindLink(0)->Sequence == &Sway);
			W.TestPlays(*this, TEXT("Sampled by the engine"), Sampled, Sway);
		}
	});

	It("dirties no package", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(5);
		AddNotify(Sway, TEXT("step"), 0.2f);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		const UPosePlanCompiled* Before = Plan.GetCompiled();

		// So that it is baked again.
		Sway.RateScale = 2.0f;
		TestTrue(TEXT("It compiles"), Plan.Recompile() && Plan.GetCompiled() != Before);
		TestFalse(TEXT("The plan is dirty"), Plan.GetPackage()->IsDirty());
		TestFalse(TEXT("The clip is dirty"), Sway.GetPackage()->IsDirty());
		TestFalse(TEXT("The skeleton is dirty"), W.Skeleton.GetPackage()->IsDirty());
	});
}
} // namespace PosePlanTests
#endif
