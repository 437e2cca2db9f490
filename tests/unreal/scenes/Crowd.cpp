// Many characters, on worker threads, under the engine's ways of skipping work.

#include "GameFramework/Character.h"
#include "PosePlanTestStage.h"
#include "SceneAssets.h"
#include "StandIn/AnimBlueprint.h"
#include "StandIn/AnimNodes.h"
#include "StandIn/Frame.h"
#include "StandIn/Scopes.h"

#include "AnimNode_PosePlan.h"

namespace PosePlanTests
{
DEFINE_SPEC(FCrowdScene, "PosePlan.Scene.Crowd", Anywhere)

void FCrowdScene::Define()
{
	It("updates and evaluates each character once a frame off the game thread, inside the Insights scopes", [this]
	{
		constexpr int32 Characters = 40;
		constexpr int32 Frames = 5;
		FTestWorld Stage;
		UAnimSequence& Sway = MakeSequenceAnywhere(Stage, SwayKeys(Stage.Bones, 1, {{TEXT("stride"), 0.0f, 3.0f}}));
		TArray<FTestActor> Crowd;
		for (int32 Index = 0; Index < Characters; ++Index)
		{
			FPosePlanPlaySettings Settings = AtOnce();
			Settings.Rate = 0.1f * static_cast<float>(Index + 1);
			Crowd.Add_GetRef(Stage.Spawn(Stage.Mesh)).Component->PlaySequence(TEXT("full_body"), &Sway, Settings);
		}
		StandIn::StartRecordingScopes();
		Stage.Tick(Frames);
		StandIn::StopRecordingScopes();
		for (const char* Scope : {"PosePlan_Snapshot", "PosePlan_Update", "PosePlan_Evaluate"})
		{
			const bool bGameThread = FString(Scope) == TEXT("PosePlan_Snapshot");
			TestEqual(FString(Scope) + TEXT(" on its thread"), StandIn::CountScopes(Scope, bGameThread), Characters * Frames);
			TestEqual(FString(Scope) + TEXT(" elsewhere"), StandIn::CountScopes(Scope, !bGameThread), 0);
		}
		for (int32 Index = 0; Index < Characters; ++Index)
		{
			TestShows(*this, FString::FromInt(Index), *Crowd[Index].Mesh,
				EnginePose(Sway, Stage.Mesh, 0.1 * (Index + 1) * Frames * FrameSeconds));
		}
	});

	It("loses no time and no notify to update rates, to being off screen or to a serial update", [this]
	{
		FTestWorld Stage;
		UAnimSequence& Sway = MakeSequenceAnywhere(Stage, SwayKeys(Stage.Bones, 1));
		AddNotify(Sway, TEXT("step"), 0.15f);
		AddNotifyState(Sway, TEXT("trail"), 0.25f, 0.3f);
		const TArray<FTestActor> Crowd = {
			Stage.Spawn(Stage.Mesh), Stage.Spawn(Stage.Mesh), Stage.Spawn(Stage.Mesh), Stage.Spawn(Stage.Mesh)};
		Crowd[0].Mesh->bEnableUpdateRateOptimizations = true;
		StandIn::Conditions(*Crowd[0].Mesh).UpdateRate = 4;
		Crowd[1].Mesh->bEnableUpdateRateOptimizations = true;
		StandIn::Conditions(*Crowd[1].Mesh).EvaluationRate = 3;
		Crowd[2].Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPose;
		StandIn::Conditions(*Crowd[3].Mesh).bParallelUpdate = false;
		for (const FTestActor& Actor : Crowd)
		{
			Actor.Component->PlaySequence(TEXT("full_body"), &Sway, AtOnce());
		}
		Stage.Tick(25);
		TestShows(*this, TEXT("Off screen, nothing was evaluated"), *Crowd[2].Mesh, ReferencePose(Stage.Mesh));
		for (const FTestActor& Actor : Crowd)
		{
			StandIn::Conditions(*Actor.Mesh) = {.bRendered = true};
		}
		Stage.Tick();
		for (const FTestActor& Actor : Crowd)
		{
			TestShows(*this, Actor.Actor->GetName(), *Actor.Mesh, EnginePose(Sway, Stage.Mesh, 26 * FrameSeconds));
			TestHeard(*this, Actor, TEXT("notify step, begin trail, end trail"));
		}
	});

	It("shows a montage's own curves beside those of its clip", [this]
	{
		FTestWorld Stage;
		UAnimMontage* Montage =
			Stage.MakeMontage(MakeSequenceAnywhere(Stage, SwayKeys(Stage.Bones, 1, {{TEXT("stride"), 0.0f, 3.0f}})), TEXT("DefaultSlot"));
		StandIn::SetCurves(*Montage, {StandIn::MakeCurve(TEXT("window"), {FRichCurveKey(0.0f, 0.0f), FRichCurveKey(1.0f, 6.0f)})});
		const FTestActor Hero = Stage.Spawn(Stage.Mesh);
		Hero.Mesh->GetAnimInstance()->Montage_Play(Montage);
		Stage.Tick(10);
		TestEqual(TEXT("The montage's"), Hero.Component->GetCurveValue(TEXT("window")), 2.0f);
		TestEqual(TEXT("The clip's"), Hero.Component->GetCurveValue(TEXT("stride")), 1.0f);
	});

	It("prints the explanation under showdebug animation", [this]
	{
		FTestWorld Stage;
		const FTestActor Hero = Stage.Spawn(Stage.Mesh);
		Stage.Tick();
		TArray<FString> Lines;
		Hero.Component->GetExplanation().ParseIntoArrayLines(Lines);
		const FString Shown = FString::Join(StandIn::ShowDebugAnimation(*Hero.Mesh), TEXT("\n"));
		TestTrue(Shown, Shown.Contains(TEXT("upper_body")) && Shown.Contains(FString::Join(Lines, TEXT("\n"))));
	});

#if WITH_EDITOR
	It("has the engine sample no clip that is baked, whether a layer, a track or a montage plays it", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(TEXT(R"(
			[clips.wave]
			file = $2
			[[layers]]
			name = "slot"
			priority = 20
			weight = 0.5
			source = { slot = "DefaultSlot" })")));
		const int32 Before = StandIn::TimesSampled(Stage.Run) + StandIn::TimesSampled(Stage.Wave);
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, FPosePlanPlaySettings());
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Run, TEXT("DefaultSlot")));
		Stage.Tick(10);
		TestEqual(TEXT("Samples"), StandIn::TimesSampled(Stage.Run) + StandIn::TimesSampled(Stage.Wave), Before);
	});

	It("binds acceleration, and times reports on the game thread", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(TEXT(R"(
			params.push = [0.0, 0.0, 0.0]
			bind.push = "acceleration"
			constraints = [{ name = "show", write_bone = { bone = "head", translation = "push" } }]
			[clips.wave]
			file = $2
			events = [{ name = "raise", time = 0.01 }])")),
			true);
		StandIn::SetAcceleration(*CastChecked<ACharacter>(Hero.Actor), FVector(20.0, -30.0, 0.0));
		Hero.Component->PlayClip(TEXT("actions"), TEXT("wave"), AtOnce());
		StandIn::StartRecordingScopes();
		Stage.Tick(3);
		StandIn::StopRecordingScopes();
		TestEqual(TEXT("The head"), ShownPose(*Hero.Mesh).Bones[TEXT("head")].GetTranslation(), FVector(20.0, -30.0, 0.0));
		TestEqual(TEXT("Reports"), StandIn::CountScopes("PosePlan_Reports", true), 1);
	});

	It("gives each instance of an Anim Blueprint its own node, between a source and a Slot node", [this]
	{
		FTestStage Stage(*this);
		FStandInSourceNode Source;
		Source.Sequence = &Stage.Wave;
		FAnimNode_PosePlan Node;
		Node.Plan = Stage.MakePlan(TEXT(R"(
			skeleton = $0
			tolerance = 0.0
			clips.run = { file = $1 }
			masks.upper = { spine_01 = 1.0 }
			layers = [{ name = "graph", source = { input = true } }, { name = "arms", priority = 1, mask = "upper", source = { clip = "run" } }])"),
			{&Stage.Skeleton, &Stage.Run});
		FStandInSlotNode Slot;
		Slot.SlotName = TEXT("DefaultSlot");
		StandIn::FAnimGraph Graph;
		const int32 Nodes[] = {Graph.Add(Source), Graph.Add(Node), Graph.Add(Slot)};
		Graph.Link(Nodes[1], &FAnimNode_PosePlan::Input, Nodes[0]);
		Graph.Link(Nodes[2], &FStandInSlotNode::Source, Nodes[1]);

		TArray<FTestActor> Pair;
		for (int32 Index = 0; Index < 2; ++Index)
		{
			StandIn::SetAnimBlueprint(*Pair.Add_GetRef(Stage.SpawnBare(Stage.Mesh)).Mesh, Graph);
			Stage.Tick(3);
		}
		Stage.Release(Node.Plan);
		CollectAllGarbage();
		Pair[1].Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Run, TEXT("DefaultSlot")));
		TestShows(*this, TEXT("The younger"), *Pair[1].Mesh, Stage.OnUpperBody(Stage.At(Stage.Wave, 3), Stage.At(Stage.Run, 3)));
		Stage.Tick(2);
		TestShows(*this, TEXT("The older"), *Pair[0].Mesh, Stage.OnUpperBody(Stage.At(Stage.Wave, 8), Stage.At(Stage.Run, 8)));
		TestShows(*this, TEXT("The montage"), *Pair[1].Mesh, Stage.At(Stage.Run, 2));
	});
#endif
}
} // namespace PosePlanTests
