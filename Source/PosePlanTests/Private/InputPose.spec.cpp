#include "Animation/AnimationPoseData.h"
#include "Animation/AttributesRuntime.h"
#include "Animation/BuiltInAttributeTypes.h"
#include "PosePlanBlueprintLibrary.h"
#include "PosePlanTestGraph.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
/** A node whose input is frame 20 of the wave, and whose plan runs on the upper body by the parameter `share`. */
struct FNodeStage : public FTestStage
{
	explicit FNodeStage(FAutomationTestBase& InTest)
		: FTestStage(InTest)
		, Plan(MakePlan(TEXT(R"(
			format = 1
			skeleton = $0
			tolerance = 0.0
			params.share = 1.0
			clips.run = { file = $1, loop = true, events = [{ name = "step", time = 0.05 }] }
			masks.upper = { spine_01 = 1.0 }
			layers = [
				{ name = "graph", source = { input = true } },
				{ name = "arms", priority = 1, mask = "upper", weight = "share", source = { clip = "run" } },
			])"),
			  {&Skeleton, &Run}))
		, Hero(SpawnBare(Mesh, UPosePlanTestGraph::StaticClass()))
		, Graph(UPosePlanTestProbe::GraphOf(*Hero.Mesh))
	{
		Graph.Input.OnEvaluate = [this](FPoseContext& Output)
		{
			FAnimationPoseData Data(Output);
			Wave.GetAnimationPose(Data, FAnimExtractContext(20.0 / FTestKeys::FramesPerSecond, false, {}, false));
			Output.CustomAttributes.FindOrAdd<FFloatAnimationAttribute>(Attribute)->Value = 42.0f;
		};
	}

	const UE::Anim::FAttributeId Attribute = UE::Anim::FAttributeId(TEXT("grip"), FCompactPoseBoneIndex(3));
	UPosePlanAsset* Plan;
	const FTestActor Hero;
	FPosePlanTestProxy& Graph;
};

DEFINE_SPEC(FPosePlanInputPoseSpec, "PosePlan.InputPose", InEditor)

void FPosePlanInputPoseSpec::Define()
{
	It("passes through a node that has no plan", [this]
	{
		FNodeStage Stage(*this);
		Stage.Tick(2);
		TestShows(*this, TEXT("The input"), *Stage.Hero.Mesh, Stage.At(Stage.Wave, 20));
	});

	It("shows under the plan's layers, with the curves that the plan lacks", [this]
	{
		FNodeStage Stage(*this);
		Stage.Graph.Plan.Plan = Stage.Plan;
		Stage.Tick(4);
		const FTestPose Expected = Stage.OnUpperBody(Stage.At(Stage.Wave, 20), Stage.At(Stage.Run, 4));
		TestEqual(TEXT("Curves expected"), Expected.Curves.Num(), 3);
		TestShows(*this, TEXT("Layered"), *Stage.Hero.Mesh, Expected);
	});

	It("warns once when a node's own plan leaves the component unheard", [this]
	{
		FNodeStage Stage(*this);
		AddExpectedError(TEXT("commands will not show. Give the component"), EAutomationExpectedErrorFlags::Contains, 1);
		Stage.Graph.Plan.Plan = Stage.Plan;
		Stage.Tick();
		UPosePlanBlueprintLibrary::PlayOnFullBody(Stage.Hero.Mesh, &Stage.Wave, AtOnce());
		Stage.Tick(3);
		TestShows(*this, TEXT("The node's plan"), *Stage.Hero.Mesh, Stage.OnUpperBody(Stage.At(Stage.Wave, 20), Stage.At(Stage.Run, 4)));
	});

	It("keeps its attributes", [this]
	{
		FNodeStage Stage(*this);
		Stage.Graph.Plan.Plan = Stage.Plan;
		float Seen = 0.0f;
		Stage.Graph.Root.OnEvaluate = [&](FPoseContext& Output)
		{
			const FFloatAnimationAttribute* Found = Output.CustomAttributes.Find<FFloatAnimationAttribute>(Stage.Attribute);
			Seen = Found != nullptr ? Found->Value : -1.0f;
		};
		Stage.Tick(2);
		TestEqual(TEXT("The attribute after the node"), Seen, 42.0f);
	});

	It("gets each traversal once", [this]
	{
		FNodeStage Stage(*this);
		Stage.Graph.Plan.Plan = Stage.Plan;
		Stage.Tick(3);
		for (const TCHAR* Call : {TEXT("Initialize"), TEXT("CacheBones"), TEXT("Update"), TEXT("Evaluate")})
		{
			TestTrue(Call, Stage.Graph.Input.Count(Call) > 0);
			TestEqual(Call, Stage.Graph.Input.Count(Call), Stage.Graph.Root.Count(Call));
		}
	});

	It("is not retargeted again on a mesh of other proportions", [this]
	{
		FNodeStage Stage(*this);
		Stage.Skeleton.SetBoneTranslationRetargetingMode(1, EBoneTranslationRetargetingMode::AnimationScaled, true);
		USkeletalMesh* Tall = Stage.MakeMesh(Stage.Skeleton, WithOtherProportions(Stage.Bones));
		const FTestActor Giant = Stage.SpawnBare(*Tall, UPosePlanTestGraph::StaticClass());
		FPosePlanTestProxy& Graph = UPosePlanTestProbe::GraphOf(*Giant.Mesh);
		Graph.Input.OnEvaluate = Stage.Graph.Input.OnEvaluate;
		Graph.Plan.Plan = Stage.Plan;
		Stage.Tick(4);
		TestShows(*this, TEXT("Layered"), *Giant.Mesh, Stage.OnUpperBody(Stage.At(Stage.Wave, 20, Tall), Stage.At(Stage.Run, 4, Tall)));
	});

	It("mixes with the plan of the mesh's component, which commands the node and hears it", [this]
	{
		FNodeStage Stage(*this);
		UPosePlanComponent* Component = Stage.AddComponent(Stage.Hero, Stage.Plan);
		Component->SetFloat(TEXT("share"), 0.25f);
		Stage.Tick(4);
		const FTestPose Input = Stage.At(Stage.Wave, 20);
		FTestPose Expected = Stage.OnUpperBody(Input, Blended(Input, Stage.At(Stage.Run, 4), 0.25f));
		Expected.Curves.Add(TEXT("smile"), Input.Curves[TEXT("smile")]);
		TestShows(*this, TEXT("A quarter of the run"), *Stage.Hero.Mesh, Expected);
		TestEqual(TEXT("Steps heard"), Stage.Hero.Journal->Count(TEXT("event step arms")), 1);
	});

	It("is updated at the weight that the plan leaves it", [this]
	{
		FNodeStage Stage(*this);
		UPosePlanComponent* Component = Stage.AddComponent(Stage.Hero, nullptr);
		float Weight = -1.0f;
		Stage.Graph.Input.OnUpdate = [&Weight](const FAnimationUpdateContext& Context) { Weight = Context.GetFinalBlendWeight(); };
		FPosePlanPlaySettings Settings = AtOnce();
		Settings.Weight = 0.75f;
		Component->PlaySequence(TEXT("full_body"), &Stage.Run, Settings);
		Stage.Tick(2);
		TestEqual(TEXT("The input's weight"), Weight, 0.25f);
	});

	It("is listed under showdebug animation by a node that explains itself", [this]
	{
		FNodeStage Stage(*this);
		const UPosePlanComponent* Component = Stage.AddComponent(Stage.Hero, Stage.Plan);
		Stage.Tick(2);
		FNodeDebugData DebugData(Stage.Hero.Mesh->GetAnimInstance());
		Stage.Graph.Plan.GatherDebugData(DebugData);
		FString Shown;
		for (const FNodeDebugData::FFlattenedDebugData& Item : DebugData.GetFlattenedDebugData())
		{
			Shown += Item.DebugLine;
		}
		TestTrue(TEXT("It names the input's layer"), Shown.Contains(TEXT("graph")));
		TArray<FString> Lines;
		Component->GetExplanation().ParseIntoArrayLines(Lines);
		for (const FString& Line : Lines)
		{
			TestTrue(TEXT("It shows ") + Line, Shown.Contains(Line));
		}
	});

	It("runs on one node while a copy of that node runs its own clock", [this]
	{
		FNodeStage Stage(*this);
		Stage.Graph.Plan.Plan = Stage.Plan;
		Stage.Tick(5);
		const FTestActor Twin = Stage.SpawnBare(Stage.Mesh, UPosePlanTestGraph::StaticClass());
		FPosePlanTestProxy& Graph = UPosePlanTestProbe::GraphOf(*Twin.Mesh);
		Graph.Plan = Stage.Graph.Plan;
		Graph.Plan.Input.SetLinkNode(&Graph.Input);
		Stage.Tick(2);
		TestShows(*this, TEXT("The first"), *Stage.Hero.Mesh, Stage.OnUpperBody(Stage.At(Stage.Wave, 20), Stage.At(Stage.Run, 7)));
		TestShows(*this, TEXT("The copy"), *Twin.Mesh, Stage.OnUpperBody(ReferencePose(Stage.Mesh), Stage.At(Stage.Run, 2)));
	});
}
} // namespace PosePlanTests
#endif
