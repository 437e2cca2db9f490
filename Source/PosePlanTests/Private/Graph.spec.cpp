#include "PosePlanTestEditor.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FPosePlanGraphSpec, "PosePlan.Graph", InEditor)
END_DEFINE_SPEC(FPosePlanGraphSpec)

void FPosePlanGraphSpec::Define()
{
	It("selects by an enum, a bool and an integer", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh,
			Stage.CompileGraph(
				TEXT("[params]\nmood = { choices = ['calm', 'glad'] }\nfree = false\nhands = { default = 0, integer = true }"),
				TEXT("blend = { from = 'run', to = 'wave', weight = \"if(mood == 'glad' and free, hands / 4, 0)\" }")));
		TestTrue(TEXT("The enum"), Hero.Component->SetEnum(TEXT("Mood"), TEXT("Glad")));
		TestTrue(TEXT("The bool"), Hero.Component->SetBool(TEXT("free"), true));
		TestTrue(TEXT("The integer"), Hero.Component->SetInteger(TEXT("hands"), 1));
		ExpectProblem(*this, TEXT("has no choice named 'sad'. It has calm, glad"));
		TestFalse(TEXT("Another choice"), Hero.Component->SetEnum(TEXT("mood"), TEXT("sad")));
		Stage.Tick(3);
		TestPose(*this, TEXT("A quarter"), ShownPose(*Hero.Mesh), BonesOf(Blended(Stage.At(Stage.Run, 3), Stage.At(Stage.Wave, 3), 0.25f)));
	});

	It("keeps a transform where it is in the world", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh,
			Stage.CompileGraph(TEXT("[params]\nhat = { default = {} }"),
				TEXT("clip = 'run'\nwrite_bone = { bone = 'root', translation = 'hat.translation', rotation = 'hat.rotation', scale = "
					 "'hat.scale' }")));
		const FTransform InWorld(FQuat(FVector(0.0, 0.6, 0.8), 0.7), FVector(30.0, -20.0, 10.0), FVector(2.0, 2.0, 2.0));
		TestTrue(TEXT("It is taken"), Hero.Component->SetTransform(TEXT("hat"), InWorld, EPosePlanSpace::World));
		Hero.Actor->SetActorTransform(FTransform(FQuat(FVector(0.0, 0.0, 1.0), 1.1), FVector(100.0, 50.0, 0.0)));
		Stage.Tick(2);
		FTestPose Expected;
		Expected.Bones.Add(TEXT("root"), InWorld.GetRelativeTransform(Hero.Mesh->GetComponentTransform()));
		TestPose(*this, TEXT("The root"), ShownPose(*Hero.Mesh), Expected);
	});

	It("swaps a linked layer, whose plans name assets of their own", [this]
	{
		FEditorWorld W;
		const UAnimSequence& Unarmed = W.MakeSway(1);
		const UAnimSequence& Rifle = W.MakeSway(2);
		const FString Folder = MakeScratchFolder(TEXT("Linked layers"));
		WriteTextFile(Folder / TEXT("unarmed.plan.toml"), W.OneClipText(Unarmed));
		WriteTextFile(Folder / TEXT("rifle.plan.toml"), W.OneClipText(Rifle));
		WriteTextFile(Folder / TEXT("hero.plan.toml"),
			NameAssets(TEXT(R"(
			skeleton = $0
			[[layers]]
			name = "body"
			[layers.source.linked]
			name = "weapon"
			plans = { unarmed = "unarmed.plan.toml", rifle = "rifle.plan.toml" }
			transition = 0.2)"),
				{&W.Skeleton}));
		const FTestActor Hero = W.Spawn(W.Mesh, W.Import(Folder / TEXT("hero.plan.toml")));
		const auto At = [&W](const UAnimSequence& Sequence, int32 Frame) { return BonesOf(EnginePose(Sequence, W.Mesh, Frame / 30.0)); };
		W.Tick(2);
		TestPose(*this, TEXT("At first"), ShownPose(*Hero.Mesh), At(Unarmed, 2));
		TestTrue(TEXT("It links"), Hero.Component->LinkLayer(TEXT("weapon"), TEXT("rifle")));
		W.Tick(2);
		TestPose(*this, TEXT("A third of the way"), ShownPose(*Hero.Mesh), Blended(At(Unarmed, 4), At(Rifle, 2), 1.0f / 3.0f));
		W.Tick(5);
		TestPose(*this, TEXT("Afterwards"), ShownPose(*Hero.Mesh), At(Rifle, 7));
	});

	It("holds a saved pose until it is saved again", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh,
			Stage.CompileGraph(
				TEXT("[params]\ndown = 0.0"), TEXT("blend = { from = 'wave', to = { snapshot = 'ragdoll' }, weight = 'down' }")));
		for (const int32 Frames : {4, 9})
		{
			Hero.Component->SetFloat(TEXT("down"), 0.0f);
			Stage.Tick(Frames);
			TestTrue(TEXT("It is saved"), Hero.Component->SavePoseSnapshot(TEXT("ragdoll")));
			Hero.Component->SetFloat(TEXT("down"), 1.0f);
			Stage.Tick(3);
			TestPose(*this, TEXT("Held"), ShownPose(*Hero.Mesh), BonesOf(Stage.At(Stage.Wave, Frames)));
		}
		ExpectProblem(*this, TEXT("no pose snapshot named 'other'. It has ragdoll"));
		TestFalse(TEXT("Another name"), Hero.Component->SavePoseSnapshot(TEXT("other")));
	});

	It("drops an inertial transition's offset on a teleport", [this]
	{
		FTestStage Stage(*this);
		UPosePlanAsset* Plan = Stage.CompileGraph(TEXT("[params]\nglad = false"),
			TEXT("select = { by = 'glad', cases = { false = 'run', true = 'wave' }, transition = { seconds = 2.0, kind = 'inertial' } }"));
		const FTestActor Moved = Stage.Spawn(Stage.Mesh, Plan);
		const FTestActor Still = Stage.Spawn(Stage.Mesh, Plan);
		Stage.Tick(4);
		Moved.Component->SetBool(TEXT("glad"), true);
		Still.Component->SetBool(TEXT("glad"), true);
		Stage.Tick(2);
		Moved.Actor->SetActorTransform(FTransform(FVector(500.0, 0.0, 0.0)), false, nullptr, ETeleportType::ResetPhysics);
		Stage.Tick();
		const FTestPose Wave = BonesOf(Stage.At(Stage.Wave, 3));
		TestPose(*this, TEXT("Teleported"), ShownPose(*Moved.Mesh), Wave);
		TestFalse(TEXT("The other has arrived"), ShownPose(*Still.Mesh).Bones[TEXT("head")].Equals(Wave.Bones[TEXT("head")], 0.001));
	});

	It("leaves out a trait past its LOD threshold", [this]
	{
		FTestStage Stage(*this);
		USkeletalMesh& WithLevels = *Stage.MakeMesh(Stage.Skeleton, Stage.Bones, {TEXT("finger_l")});
		const FTestActor Hero = Stage.Spawn(WithLevels,
			Stage.CompileGraph(FString(), TEXT("clip = 'run'\nwrite_bone = { bone = 'root', translation = [0, 0, 50] }\nmax_lod = 0")));
		for (const int32 Level : {0, 1, 0})
		{
			Hero.Mesh->SetForcedLOD(Level + 1);
			Stage.Tick(2);
			TestEqual(
				TEXT("The root's height"), ShownPose(*Hero.Mesh).Bones[TEXT("root")].GetTranslation().Z, Level == 0 ? 50.0 : 0.0, 0.01);
		}
	});
}
} // namespace PosePlanTests
#endif
