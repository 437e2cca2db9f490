#include "CoreMinimal.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
#include "Animation/AnimSequence.h"
#include "Misc/AutomationTest.h"
#include "Misc/Paths.h"
#include "PosePlanAsset.h"
#include "PosePlanExportCommandlet.h"
#include "PosePlanTestEditor.h"
#include "PosePlanTestListeners.h"
#include "PosePlanTestPoses.h"
#include "UObject/Package.h"

namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FExportSpec, "PosePlan.Asset.Export", InEditor)
static int32 Export(const FString& Plan, const FString& Folder)
{
	return NewObject<UPosePlanExportCommandlet>()->Main(FString::Printf(TEXT("-Plan=\"%s\" -Out=\"%s\""), *Plan, *Folder));
}

void TestCommandPlays(FEditorWorld& W, const FString& Folder, const FString& PlanFile, const UAnimSequence& Sequence);
END_DEFINE_SPEC(FExportSpec)

void FExportSpec::TestCommandPlays(FEditorWorld& W, const FString& Folder, const FString& PlanFile, const UAnimSequence& Sequence)
{
	const FString Scenario = Folder / TEXT("scenario.toml");
	WriteTextFile(Scenario, FString::Printf(TEXT("plan = \"%s\"\nfps = 30.0\nframes = 8\n"), *PlanFile));
	const TArray<FTestPose> Frames = RunScenario(*this, Scenario, Folder);
	if (TestEqual(TEXT("Frames"), Frames.Num(), 8))
	{
		TestPose(*this, TEXT("The command's pose"), Frames[7], EnginePose(Sequence, W.Mesh, 7 * FrameSeconds));
	}
}

void FExportSpec::Define()
{
	It("writes an asset's text and clips for the command", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		AddNotifyState(Sway, TEXT("trail"), 0.1f, 0.3f);
		AddMarker(Sway, TEXT("left_foot"), 0.5f);
		const UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		const FString Folder = MakeScratchFolder(TEXT("Export of an asset"));
		TestEqual(TEXT("The exit code"), Export(Plan.GetPackage()->GetName(), Folder), 0);
		TestCommandPlays(W, Folder, Plan.GetName() + TEXT(".plan.toml"), Sway);

		const FString Report = RunCommand(*this, FString::Printf(TEXT("--assets \"%s\" --json inspect %s"), *Folder, *Sway.GetPathName()));
		TestTrue(TEXT("It has the marker"), Report.Contains(TEXT("left_foot")));
		TestTrue(TEXT("It has the notify"), Report.Contains(TEXT("trail")));
	});

	It("takes a plan that was never imported", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(2);
		const FString Folder = MakeScratchFolder(TEXT("Export of a file"));
		WriteTextFile(Folder / TEXT("hero.plan.toml"), W.OneClipText(Sway));
		TestEqual(TEXT("The exit code"), Export(Folder / TEXT("hero.plan.toml"), Folder), 0);
		TestCommandPlays(W, Folder, TEXT("hero.plan.toml"), Sway);
	});

	It("exits with 1 and says why", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		const FString Folder = MakeScratchFolder(TEXT("Export that fails"));
		const FString File = Folder / TEXT("hero.plan.toml");

		ExpectProblem(*this, TEXT("Usage"));
		TestEqual(TEXT("Without arguments"), NewObject<UPosePlanExportCommandlet>()->Main(FString()), 1);
		ExpectProblem(*this, TEXT("neither a plan asset"));
		TestEqual(TEXT("With a clip for a plan"), Export(Sway.GetPathName(), Folder), 1);
		ExpectProblem(*this, TEXT("cannot be read"));
		TestEqual(TEXT("Without the file"), Export(File, Folder), 1);

		WriteTextFile(File, W.OneClipText(Sway).Replace(*Sway.GetPathName(), TEXT("/Game/PosePlanNowhere/Gone")));
		ExpectProblem(*this, TEXT("there is no such asset"));
		TestEqual(TEXT("With a missing clip"), Export(File, Folder), 1);
	});
}
} // namespace PosePlanTests
#endif
