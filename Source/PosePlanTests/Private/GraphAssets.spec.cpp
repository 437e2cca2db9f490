#include "Animation/BlendProfile.h"
#include "Animation/BlendSpace.h"
#include "Animation/MirrorDataTable.h"
#include "PosePlanTestEditor.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FPosePlanGraphAssetsSpec, "PosePlan.Asset.Graph", InEditor)
/** Its blend space is on line 6. */
static FString TextOfSpace(const FTestWorld& W, const UObject& Space, const TCHAR* Inputs)
{
	return NameAssets(TEXT("skeleton = $0\ntolerance = 0.0\n[[layers]]\nname = 'legs'\n[layers.source]\n"), {&W.Skeleton}) +
		FString::Printf(TEXT("blend_space = { asset = '%s', %s }"), *Space.GetPathName(), Inputs);
}
END_DEFINE_SPEC(FPosePlanGraphAssetsSpec)

void FPosePlanGraphAssetsSpec::Define()
{
	It("plays a blend space, follows its edits and moves, and exports it", [this]
	{
		FEditorWorld W;
		UAnimSequence& Walk = W.MakeSway(1);
		UAnimSequence& Run = W.MakeSway(2);
		UAnimSequence& Jog = W.MakeSway(3);
		UBlendSpace& Space = *W.MakeBlendSpace(W.Skeleton, 1);
		Space.AddSample(&Walk, FVector(0.0, 0.0, 0.0));
		Space.AddSample(&Run, FVector(100.0, 0.0, 0.0));
		UPosePlanAsset& Plan = *W.Adopt(W.MakePlan(TextOfSpace(W, Space, TEXT("x = 25")), {}));
		const FTestActor Hero = W.Spawn(W.Mesh, &Plan);
		W.Tick(33);
		TestPose(*this, TEXT("In its second loop"), ShownPose(*Hero.Mesh),
			BonesOf(Blended(EnginePose(Walk, W.Mesh, 0.1), EnginePose(Run, W.Mesh, 0.1), 0.25f)));

		Space.AddSample(&Jog, FVector(25.0, 0.0, 0.0));
		Space.PostEditChange();
		LetEditorCatchUp();
		W.TestPlays(*this, TEXT("With a new sample"), Plan, Jog);

		MoveAsset(Space);
		LetEditorCatchUp();
		TestTrue(TEXT("The text has its new name"), Plan.GetText().Contains(Space.GetName()));

		const FString Folder = MakeScratchFolder(TEXT("Export of a blend space"));
		const FString Scenario = Folder / TEXT("scenario.toml");
		WriteTextFile(Scenario, FString::Printf(TEXT("plan = '%s'\nfps = 30.0\nframes = 4\n"), *ExportPlan(*this, Plan.GetText(), Folder)));
		const TArray<FTestPose> Frames = RunScenario(*this, Scenario, Folder);
		if (TestEqual(TEXT("Frames"), Frames.Num(), 4))
		{
			TestPose(*this, TEXT("The command's pose"), Frames[3], EnginePose(Jog, W.Mesh, 0.1));
		}
	});

	It("bakes a montage from its whole sequence, though the plan has a range of that", [this]
	{
		FEditorWorld W;
		UAnimSequence& Swing = W.MakeSway(1);
		UAnimMontage& Montage = *W.MakeMontage(Swing, TEXT("DefaultSlot"));
		MoveAsset(Montage);
		UPosePlanAsset* Plan = W.Adopt(W.MakePlan(TEXT(R"(
			skeleton = $0
			tolerance = 0.0
			clips.cut = { file = $2, range = [0.5, 1.0] }
			layers = [{ name = "rest", source = { clip = "cut" } }, { name = "slot", priority = 1, source = { slot = "DefaultSlot" } }]
			montages.combo = $1)"),
			{&W.Skeleton, &Montage, &Swing}));
		const FTestActor Hero = W.Spawn(W.Mesh, Plan);
		Hero.Component->PlayMontage(TEXT("combo"), FPosePlanMontageSettings());
		W.Tick(6);
		TestPose(*this, TEXT("Before the range"), ShownPose(*Hero.Mesh), BonesOf(EnginePose(Swing, W.Mesh, 0.2)));
	});

	It("bakes a montage that plays as the engine's does, and follows its edits", [this]
	{
		FEditorWorld W;
		UAnimSequence& Swing = W.MakeSway(1);
		Swing.RateScale = 1.5f;
		UAnimMontage& Montage = *W.MakeMontage(Swing, TEXT("DefaultSlot"), 0.2f, 2);
		MoveAsset(Montage);
		Montage.BlendIn.SetBlendOption(EAlphaBlendOption::HermiteCubic);
		FAnimSegment& Segment = Montage.SlotAnimTracks[0].AnimTrack.AnimSegments[0];
		Segment.AnimStartTime = 0.4f;
		Segment.AnimPlayRate = 0.8f;
		UPosePlanAsset& Plan = *W.Adopt(W.MakePlan(TEXT(R"(
			skeleton = $0
			tolerance = 0.0
			layers = [{ name = "rest", source = { input = true } }, { name = "slot", priority = 1, source = { slot = "DefaultSlot" } }]
			montages.combo = $1)"),
			{&W.Skeleton, &Montage}));
		const FTestActor ByPlan = W.Spawn(W.Mesh, &Plan);
		const FTestActor ByEngine = W.Spawn(W.Mesh);
		ByPlan.Component->PlayMontage(TEXT("combo"), FPosePlanMontageSettings());
		ByEngine.Mesh->GetAnimInstance()->Montage_Play(&Montage);
		for (int32 Frame = 2; Frame <= 22; Frame += 4)
		{
			W.Tick(Frame == 2 ? 2 : 4);
			TestPose(*this, FString::Printf(TEXT("Frame %d"), Frame), ShownPose(*ByPlan.Mesh), BonesOf(ShownPose(*ByEngine.Mesh)));
		}

		Montage.CompositeSections.SetNum(2);
		Montage.CompositeSections[0].SectionName = TEXT("Start");
		Montage.CompositeSections[0].NextSectionName = TEXT("Hold");
		Montage.CompositeSections[1].SectionName = TEXT("Hold");
		Montage.CompositeSections[1].NextSectionName = TEXT("Hold");
		Montage.CompositeSections[1].SetTime(0.5f);
		AddNotifyState(Montage, TEXT("trail"), 0.11f, 0.2f);
		AddNotify(Montage, TEXT("chain"), 0.71f);
		Montage.Notifies.Last().MontageTickType = EMontageNotifyTickType::BranchingPoint;
		Montage.PostEditChange();
		LetEditorCatchUp();
		W.Tick();
		ByPlan.Component->PlayMontage(TEXT("combo"), FPosePlanMontageSettings());
		W.Tick(40);
		TestHeard(*this, ByPlan,
			TEXT("combo is cut, combo ends cut, begin trail, combo opens trail, end trail, combo closes trail, ")
				TEXT("notify chain, combo branches at chain, notify chain, combo branches at chain"));
	});

	It("reads both axes of a plane", [this]
	{
		FEditorWorld W;
		UAnimSequence& Left = W.MakeSway(3);
		UBlendSpace& Space = *W.MakeBlendSpace(W.Skeleton, 2);
		Space.AddSample(&W.MakeSway(1), FVector(0.0, 0.0, 0.0));
		Space.AddSample(&W.MakeSway(2), FVector(100.0, 0.0, 0.0));
		Space.AddSample(&Left, FVector(0.0, 100.0, 0.0));
		W.TestPlays(*this, TEXT("At a corner"), *W.Adopt(W.MakePlan(TextOfSpace(W, Space, TEXT("x = 0, y = 100")), {})), Left);
	});

	It("refuses an asset of another class at its line", [this]
	{
		FEditorWorld W;
		ExpectProblem(*this, TEXT("is not a blend space"));
		const UPosePlanAsset& Plan = *W.Adopt(W.MakePlan(TextOfSpace(W, W.MakeSway(1), TEXT("x = 0")), {}));
		TestTrue(TEXT("The place"), Plan.GetProblems().Num() == 1 && Plan.GetProblems()[0].Message.Contains(TEXT(":6:")));
	});

	It("times a transition by a blend profile", [this]
	{
		FTestStage Stage(*this);
		UBlendProfile& Profile = *Stage.Skeleton.CreateNewBlendProfile(TEXT("FastArms"));
		Profile.Mode = EBlendProfileMode::TimeFactor;
		Profile.SetBoneBlendScale(Stage.Skeleton.GetReferenceSkeleton().FindBoneIndex(TEXT("spine_01")), 0.25f, true, true);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh,
			Stage.CompileGraph(FString::Printf(TEXT("[params]\nglad = false\n[masks.fast]\nasset = '%s'\nprofile = 'FastArms'"),
								   *Stage.Skeleton.GetPathName()),
				TEXT("select = { by = 'glad', cases = { false = 'run', true = 'wave' }, transition = { seconds = 1.0, profile = 'fast' } "
					 "}")));
		Stage.Tick(2);
		Hero.Component->SetBool(TEXT("glad"), true);
		Stage.Tick(3);
		const FTestPose Run = Stage.At(Stage.Run, 5);
		const FTestPose Wave = Stage.At(Stage.Wave, 3);
		TestPose(*this, TEXT("Four times as far above the waist"), ShownPose(*Hero.Mesh),
			BonesOf(Stage.OnUpperBody(Blended(Run, Wave, 0.1f), Blended(Run, Wave, 0.4f))));
	});

	It("mirrors by a table as by the same pairs in text", [this]
	{
		FTestStage Stage(*this);
		UMirrorDataTable& Table = *Stage.MakeMirrorTable(Stage.Skeleton);
		Table.CurveToMirrorCurveMap.Add(TEXT("stride"), TEXT("effort"));
		Table.CurveToMirrorCurveMap.Add(TEXT("effort"), TEXT("stride"));

		// The rest pose of the test's skeleton is lopsided on purpose.
		ExpectProblem(*this, TEXT("AsymmetricRig"));
		const TCHAR* Source = TEXT("clip = 'run'\nmirror = 'sides'");
		const FTestActor ByAsset = Stage.Spawn(Stage.Mesh, Stage.CompileGraph(TEXT("[mirrors]\nsides = $3"), Source, {&Table}));
		const FTestActor ByText =
			Stage.Spawn(Stage.Mesh, Stage.CompileGraph(TEXT("[mirrors.sides]\naxis = 'y'\npairs = [['_l', '_r']]"), Source));
		Stage.Tick(3);
		FTestPose Expected = ShownPose(*ByText.Mesh);
		Expected.Curves.Add(TEXT("stride"), 1.1f);
		Expected.Curves.Add(TEXT("effort"), 0.3f);
		TestShows(*this, TEXT("Mirrored"), *ByAsset.Mesh, Expected);
	});
}
} // namespace PosePlanTests
#endif
