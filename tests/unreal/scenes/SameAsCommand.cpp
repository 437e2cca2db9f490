// Poses through the plugin against those of `poseplan run`, which reads the exported assets and shares no C++ with it.

#include "Misc/FileHelper.h"
#include "PosePlanTestStage.h"

#if WITH_EDITOR
namespace PosePlanTests
{
static const TCHAR* const LayeredPlan = TEXT(R"(
skeleton = $0
params = { swing = 0.0, pace = 1.0, grip = [25.0, -30.0, 130.0] }
masks.upper = { spine_01 = 0.4, spine_02 = 1.0 }
layers = [
	{ name = "legs", source = { clip = "run", rate = "pace" } },
	{ name = "attack", priority = 5, mask = "upper", weight = "swing", source = { clip = "wave" } },
	{ name = "actions", priority = 10, source = { tracks = 2 } },
	{ name = "arms", priority = 20, mask = "upper", source = { slot = "UpperBody" } },
	{ name = "flinch", stage = "additive", weight = "0.3 + swing / 2", source = { clip = "flinch" } },
]
constraints = [
	{ name = "left", weight = "swing", two_bone_ik = { tip = "hand_l", target = "grip", pole = [-40.0, -60.0, 100.0] } },
	{ name = "game", scripted = 2 },
]
[clips]
run = { file = $1, loop = true }
wave = { file = $2, loop = true }
flinch = { file = $3, loop = true }
)");

// At 32 frames a second each step is exact as a float, so both sides cross a loop's end in the same frame.
static const TCHAR* const LayeredScenario = TEXT(R"(
plan = "test.plan.toml"
fps = 32.0
frames = 90
at = [
	{ frame = 5, set = { swing = 0.7 } },
	{ frame = 12, set = { pace = 1.5, grip = [30.0, -25.0, 120.0] } },
	{ frame = 20, play = { layer = "actions", clip = "wave", weight = 0.8, rate = 0.75, fade = 0.25 } },
	{ frame = 35, reach = { tip = "foot_r", target = [20.0, 15.0, 30.0], weight = 0.9 } },
	{ frame = 50, stop = { layer = "actions", fade = 0.5 } },
	{ frame = 60, set = { swing = 0.0 }, clear = { bone = "foot_r" } },
	{ frame = 70, slot = { name = "UpperBody", clip = "run", start = 0.0 } },
]
)");

static void DoAsScenario(FTestStage& Stage, const FTestActor& Hero, int32 Frame)
{
	UPosePlanComponent& Component = *Hero.Component;
	FPosePlanPlaySettings Settings = AtOnce();
	FPosePlanIKTarget Target;
	switch (Frame)
	{
	case 5:
		Component.SetFloat(TEXT("swing"), 0.7f);
		break;
	case 12:
		Component.SetFloat(TEXT("pace"), 1.5f);
		Component.SetVector(TEXT("grip"), FVector(30.0, -25.0, 120.0));
		break;
	case 20:
		Settings.Weight = 0.8f;
		Settings.Rate = 0.75f;
		Settings.FadeIn = 0.25f;
		Component.PlayClip(TEXT("actions"), TEXT("wave"), Settings);
		break;
	case 35:
		Target.Location = FVector(20.0, 15.0, 30.0);
		Target.Weight = 0.9f;
		Component.SetIKTarget(TEXT("foot_r"), Target);
		break;
	case 50:
		Component.StopLayer(TEXT("actions"), 0.5f);
		break;
	case 60:
		Component.SetFloat(TEXT("swing"), 0.0f);
		Component.ClearBone(TEXT("foot_r"));
		break;
	case 70:
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Run, TEXT("UpperBody")));
		break;
	default:
		break;
	}
}

DEFINE_SPEC(FSameAsCommandScene, "PosePlan.Scene.SameAsCommand", InEditor)

void FSameAsCommandScene::Define()
{
	It("in every frame of a plan with layers, parameters, tracks, a slot, an additive and IK", [this]
	{
		FTestStage Stage(*this);
		const FString Text =
			NameAssets(LayeredPlan, {&Stage.Skeleton, &Stage.Run, &Stage.Wave, &Stage.MakeAdditive(AAT_RotationOffsetMeshSpace)});
		const FString Folder = MakeScratchFolder(TEXT("SameAsCommand"));
		ExportPlan(*this, Text, Folder);
		FFileHelper::SaveStringToFile(LayeredScenario, *(Folder / TEXT("scenario.toml")));
		const TArray<FTestPose> Frames = RunScenario(*this, Folder / TEXT("scenario.toml"), Folder);
		TestEqual(TEXT("Frames"), Frames.Num(), 90);

		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.MakePlan(Text, {}));
		for (int32 Frame = 0; Frame < Frames.Num() && !HasAnyErrors(); ++Frame)
		{
			DoAsScenario(Stage, Hero, Frame);
			Stage.Tick(1, Frame == 0 ? 0.0f : 1.0f / 32.0f);
			TestEqual(TEXT("Curves"), Frames[Frame].Curves.Num(), 3);
			TestShows(*this, FString::Printf(TEXT("Frame %d"), Frame), *Hero.Mesh, Frames[Frame]);
		}
	});
}
} // namespace PosePlanTests
#endif
