#include "PosePlanAnimInstance.h"
#include "PosePlanCompiled.h"
#include "PosePlanTestStage.h"
#include "UObject/WeakObjectPtr.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
DEFINE_SPEC(FPosePlanLifetimeSpec, "PosePlan.Node", InEditor)

void FPosePlanLifetimeSpec::Define()
{
	It("keeps time and fires notifies through updates that are not evaluated", [this]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Run, TEXT("step"), 0.25f);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		Stage.Tick();
		Hero.Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPose;
		Stage.Tick(10);
		Hero.Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
		Stage.Tick();
		TestShows(*this, TEXT("Twelve updates on"), *Hero.Mesh, Stage.At(Stage.Run, 12));
		TestEqual(TEXT("Steps"), Hero.Journal->Count(TEXT("notify step")), 1);
	});

	It("evaluates before its first update, and again without one", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		Hero.Mesh->RefreshBoneTransforms();
		TestShows(*this, TEXT("Before any update"), *Hero.Mesh, Stage.At(Stage.Run, 0));
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		Stage.Tick(4);
		for (int32 Repeat = 0; Repeat < 3; ++Repeat)
		{
			Hero.Mesh->RefreshBoneTransforms();
			TestShows(*this, TEXT("Again"), *Hero.Mesh, Stage.At(Stage.Wave, 4));
		}
	});

	It("takes a long step at once", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		Hero.Mesh->TickAnimation(100.5f, false);
		Hero.Mesh->RefreshBoneTransforms();
		TestShows(*this, TEXT("A hundred loops and a half on"), *Hero.Mesh, Stage.At(Stage.Run, 15));
	});

	It("starts its layers again when re-initialised, and keeps its tracks and slots", [this]
	{
		FTestStage Stage(*this);
		UAnimSequence& Kick = *Stage.MakeSequence(Stage.Skeleton, SwayKeys(Stage.Bones, 5));
		AddNotify(Kick, TEXT("hit"), 0.05f);
		const FTestActor Hero =
			Stage.Spawn(Stage.Mesh, Stage.Compile(TEXT("[[layers]]\nname = \"slot\"\npriority = 20\nsource = { slot = \"DefaultSlot\" }")));
		FPosePlanPlaySettings Settings = AtOnce();
		Settings.Mask = TEXT("upper");
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, Settings);
		Stage.Tick(9);
		Hero.Mesh->InitAnim(true);
		Stage.Tick(2);
		TestShows(*this, TEXT("After it"), *Hero.Mesh, Stage.OnUpperBody(Stage.At(Stage.Run, 2), Stage.At(Stage.Wave, 11)));
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Kick, TEXT("DefaultSlot")));
		Stage.Tick(3);
		TestEqual(TEXT("Hits"), Hero.Journal->Count(TEXT("notify hit")), 1);
	});

	It("plays on through a teleport", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		Stage.Tick(3);
		Hero.Actor->SetActorTransform(
			FTransform(FRotator(0.0, 120.0, 0.0), FVector(5e6, 0.0, 0.0)), false, nullptr, ETeleportType::ResetPhysics);
		Stage.Tick(3);
		TestShows(*this, TEXT("After it"), *Hero.Mesh, Stage.At(Stage.Run, 6));
	});

	It("keeps a playing sequence from garbage collection, and lets it go afterwards", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		UAnimSequence* Kick = Stage.MakeSequence(Stage.Skeleton, SwayKeys(Stage.Bones, 5));
		const FTestPose Expected = Stage.At(*Kick, 4);
		const TWeakObjectPtr<UAnimSequence> Watched(Kick);
		const FPosePlanTrack Track = Hero.Component->PlaySequence(TEXT("actions"), Kick, AtOnce());
		Stage.Release(Kick);
		for (int32 Frame = 0; Frame < 4; ++Frame)
		{
			CollectAllGarbage();
			Stage.Tick();
		}
		TestShows(*this, TEXT("Playing"), *Hero.Mesh, Expected);
		Hero.Component->StopTrack(Track, 0.0f);
		Stage.Tick(3);
		CollectAllGarbage();
		TestFalse(TEXT("The sequence is still loaded"), Watched.IsValid());
	});

	It("keeps its plan from garbage collection, and lets it go with the actor", [this]
	{
		FTestStage Stage(*this);
		UPosePlanAsset* Plan = Stage.Compile();
		const TWeakObjectPtr<UPosePlanAsset> Asset(Plan);
		const TWeakObjectPtr<UPosePlanCompiled> Compiled(Plan->GetCompiled());
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Plan);
		Stage.Release(Plan);
		CollectAllGarbage();
		Stage.Tick(4);
		TestTrue(TEXT("The asset lives while it plays"), Asset.IsValid());
		TestShows(*this, TEXT("Playing"), *Hero.Mesh, Stage.At(Stage.Run, 4));
		Hero.Actor->Destroy();
		Stage.Tick();

		// The first collection frees the node, which held the plan.
		CollectAllGarbage();
		CollectAllGarbage();
		TestFalse(TEXT("The compiled plan outlives its users"), Compiled.IsValid());
	});

	It("runs the stock plan as an Anim Class with no component", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.SpawnBare(Stage.Mesh, UPosePlanAnimInstance::StaticClass());
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("UpperBody")));
		Stage.Tick(5);
		TestShows(*this, TEXT("The montage"), *Hero.Mesh, Stage.OnUpperBody(ReferencePose(Stage.Mesh), Stage.At(Stage.Wave, 5)));
	});

	It("loses one character's pose to a panic, says so once, and recovers when re-initialised", [this]
	{
		FTestStage Stage(*this);
		UPosePlanAsset* Plan = Stage.Compile();
		const FTestActor Victim = Stage.Spawn(Stage.Mesh, Plan);
		const FTestActor Bystander = Stage.Spawn(Stage.Mesh, Plan);
		Stage.Tick(2);
		AddExpectedError(TEXT("Panicked"), EAutomationExpectedErrorFlags::Contains, 1);
		Victim.Component->RehearsePanic();
		Stage.Tick(3);
		TestShows(*this, TEXT("The victim"), *Victim.Mesh, ReferencePose(Stage.Mesh));
		TestShows(*this, TEXT("The bystander"), *Bystander.Mesh, Stage.At(Stage.Run, 5));
		TestEqual(TEXT("Reports"), Victim.Journal->Count(TEXT("diagnostic Panicked")), 1);
		TestTrue(TEXT("The explanation has the cause"), Victim.Component->GetExplanation().Contains(Victim.Journal->LastCause));
		Victim.Mesh->InitAnim(true);
		Stage.Tick(2);
		TestShows(*this, TEXT("Recovered"), *Victim.Mesh, Stage.At(Stage.Run, 2));
	});

	It("explains its pose", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		Stage.Tick(2);
		const FString Explanation = Hero.Component->GetExplanation();
		for (const FString& Word : {FString(TEXT("legs")), FString(TEXT("actions")), Stage.Wave.GetName()})
		{
			TestTrue(TEXT("It names ") + Word, Explanation.Contains(Word));
		}
	});
}
} // namespace PosePlanTests
#endif
