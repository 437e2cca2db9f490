// What the plugin assumes about how the engine runs a graph. No code of the plugin runs here.

#include "PosePlanTestGraph.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS
namespace PosePlanTests
{
DEFINE_SPEC(FPosePlanEngineFrameSpec, "PosePlan.EngineFacts.Frame", Anywhere)

void FPosePlanEngineFrameSpec::Define()
{
	It("a custom node gets OnInitializeAnimInstance on the game thread, then Initialize and CacheBones, before it is evaluated", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		Stage.Tick();
		const TArray<FString>& Calls = UPosePlanTestProbe::GraphOf(*Probe.Mesh).Root.Calls;
		int32 Previous = INDEX_NONE;
		for (const TCHAR* Call : {TEXT("OnInitializeAnimInstance"), TEXT("Initialize"), TEXT("CacheBones"), TEXT("Evaluate")})
		{
			const int32 First = Calls.IndexOfByKey(FString(Call));
			TestTrue(FString::Printf(TEXT("%s is in its place in %s"), Call, *FString::Join(Calls, TEXT(" "))), First > Previous);
			Previous = First;
		}
	});

	It("a frame is PreUpdate on the game thread, one Update, one Evaluate, and PostUpdate on the game thread", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		FPosePlanTestNode& Root = UPosePlanTestProbe::GraphOf(*Probe.Mesh).Root;
		Stage.Tick(2);
		Root.Calls.Empty();
		Stage.Tick();
		TestEqual(TEXT("Evaluations"), Root.Calls.Remove(TEXT("Evaluate")), 1);
		TestEqual(TEXT("The rest"), FString::Join(Root.Calls, TEXT(" ")), TEXT("PreUpdate Update PostUpdate"));
	});

	It("the root is updated with the frame's time at full weight", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		float Seconds = 0.0f;
		float Weight = 0.0f;
		UPosePlanTestProbe::GraphOf(*Probe.Mesh).Root.OnUpdate = [&](const FAnimationUpdateContext& Context)
		{
			Seconds += Context.GetDeltaTime();
			Weight = Context.GetFinalBlendWeight();
		};
		Stage.Tick(3, 0.02f);
		TestEqual(TEXT("Seconds"), Seconds, 0.06f);
		TestEqual(TEXT("Weight"), Weight, 1.0f);
	});

	It("several poses ticked before one refresh each get a PreUpdate, but only the last a graph update", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		FPosePlanTestNode& Root = UPosePlanTestProbe::GraphOf(*Probe.Mesh).Root;
		Stage.Tick();
		Root.Calls.Empty();
		float Seconds = 0.0f;
		Root.OnUpdate = [&Seconds](const FAnimationUpdateContext& Context) { Seconds += Context.GetDeltaTime(); };
		Probe.Mesh->TickAnimation(0.01f, false);
		Probe.Mesh->TickAnimation(0.02f, false);
		Probe.Mesh->RefreshBoneTransforms();
		TestEqual(TEXT("PreUpdate"), Root.Count(TEXT("PreUpdate")), 2);
		TestEqual(TEXT("The time that the graph saw"), Seconds, 0.02f);
	});

	It("a component whose tick is enabled during a mesh's update ticks in TG_PostUpdateWork of that frame", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		Stage.Tick();
		UPosePlanTestProbe::GraphOf(*Probe.Mesh).Root.OnPreUpdate = [&Probe] { Probe.Journal->SetComponentTickEnabled(true); };
		Stage.Tick();
		TestHeard(*this, Probe, TEXT("journal ticked"));
	});

	It("an unlinked pose link has no node, and gives the reference pose", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		Stage.Tick();
		TestNull(TEXT("The node"), UPosePlanTestProbe::GraphOf(*Probe.Mesh).Root.Source.GetLinkNode());
		TestShows(*this, TEXT("The pose"), *Probe.Mesh, ReferencePose(Stage.Mesh));
	});

	It("re-initialisation keeps the proxy, initialises its nodes again and moves the slot counter", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		FPosePlanTestProxy& Graph = UPosePlanTestProbe::GraphOf(*Probe.Mesh);
		FGraphTraversalCounter Counter;
		Counter.SynchronizeWith(Graph.GetSlotNodeInitializationCounter());
		Stage.Tick(2);
		TestTrue(TEXT("Frames leave the counter alone"), Counter.IsSynchronized_Counter(Graph.GetSlotNodeInitializationCounter()));
		Graph.Root.Calls.Empty();
		Probe.Mesh->InitAnim(true);
		Stage.Tick();
		if (TestTrue(TEXT("The same proxy"), &UPosePlanTestProbe::GraphOf(*Probe.Mesh) == &Graph))
		{
			TestEqual(TEXT("Initialize"), Graph.Root.Count(TEXT("Initialize")), 1);
			TestFalse(TEXT("The counter is as it was"), Counter.IsSynchronized_Counter(Graph.GetSlotNodeInitializationCounter()));
		}
	});

	It("a change of LOD caches bones again, under a new serial number, without initialising", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe =
			Stage.SpawnBare(*Stage.MakeMesh(Stage.Skeleton, Stage.Bones, {TEXT("hand_l")}), UPosePlanTestProbe::StaticClass());
		FPosePlanTestProxy& Graph = UPosePlanTestProbe::GraphOf(*Probe.Mesh);
		Stage.Tick();
		const uint16 Serial = Graph.GetRequiredBones().GetSerialNumber();
		Graph.Root.Calls.Empty();
		Probe.Mesh->SetForcedLOD(2);
		Stage.Tick(2);
		TestEqual(TEXT("CacheBones"), Graph.Root.Count(TEXT("CacheBones")), 1);
		TestEqual(TEXT("Initialize"), Graph.Root.Count(TEXT("Initialize")), 0);
		TestEqual(TEXT("Bones"), Graph.GetRequiredBones().GetBoneIndicesArray().Num(), Stage.Bones.Num() - 2);
		TestTrue(TEXT("The serial number moved"), Graph.GetRequiredBones().GetSerialNumber() != Serial);
	});

	It("a change of mesh caches bones again", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		Stage.Tick();
		UPosePlanTestProbe::GraphOf(*Probe.Mesh).Root.Calls.Empty();
		Probe.Mesh->SetSkeletalMeshAsset(Stage.MakeMesh(Stage.Skeleton, WithOtherProportions(Stage.Bones)));
		Stage.Tick();
		TestTrue(TEXT("CacheBones"), UPosePlanTestProbe::GraphOf(*Probe.Mesh).Root.Count(TEXT("CacheBones")) > 0);
	});

	It("evaluation starts with no curves and no attributes", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		int32 Clean = 0;
		UPosePlanTestProbe::GraphOf(*Probe.Mesh).Root.OnEvaluate = [&Clean](FPoseContext& Output)
		{
			Clean += Output.Curve.Num() == 0 && !Output.CustomAttributes.ContainsData() ? 1 : 0;
			Output.Curve.Set(TEXT("smile"), 0.5f);
		};
		Stage.Tick(3);
		TestEqual(TEXT("Clean starts"), Clean, 3);
		TestEqual(TEXT("The instance has the curve"), Probe.Mesh->GetAnimInstance()->GetCurveValue(TEXT("smile")), 0.5f);
	});

	It("ShouldExtractRootMotion holds for Root Motion From Everything and Ignore Root Motion alone", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		for (const ERootMotionMode::Type Mode : {ERootMotionMode::NoRootMotionExtraction, ERootMotionMode::IgnoreRootMotion,
				 ERootMotionMode::RootMotionFromEverything, ERootMotionMode::RootMotionFromMontagesOnly})
		{
			Probe.Mesh->GetAnimInstance()->SetRootMotionMode(Mode);
			Stage.Tick();
			TestTrue(FString::Printf(TEXT("Mode %d"), static_cast<int32>(Mode)),
				UPosePlanTestProbe::GraphOf(*Probe.Mesh).ShouldExtractRootMotion() ==
					(Mode == ERootMotionMode::IgnoreRootMotion || Mode == ERootMotionMode::RootMotionFromEverything));
		}
	});

	It("root motion that a node accumulates in its update moves the character in that frame", [this]
	{
		FTestWorld Stage;
		const FTestActor Probe = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass(), true);
		FPosePlanTestProxy& Graph = UPosePlanTestProbe::GraphOf(*Probe.Mesh);
		Probe.Mesh->GetAnimInstance()->SetRootMotionMode(ERootMotionMode::RootMotionFromEverything);
		Graph.Root.OnUpdate = [&Graph](const FAnimationUpdateContext&)
		{ Graph.GetExtractedRootMotion().AccumulateWithBlend(FTransform(FVector(8.0, 2.0, 0.0)), 0.5f); };
		Stage.Tick(3);
		TestEqual(TEXT("Where it is"), Probe.Actor->GetActorLocation(), FVector(12.0, 3.0, 0.0), PositionTolerance);
	});
}
} // namespace PosePlanTests
#endif
