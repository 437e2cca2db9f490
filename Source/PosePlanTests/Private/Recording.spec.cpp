#include "HAL/FileManager.h"
#include "HAL/IConsoleManager.h"
#include "Misc/OutputDeviceNull.h"
#include "Misc/Paths.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FPosePlanRecordingSpec, "PosePlan.Recording", InEditor)
void Console(const FString& Input)
{
	FOutputDeviceNull Output;
	TestTrue(TEXT("The command is known"), IConsoleManager::Get().ProcessUserConsoleInput(*Input, Output, nullptr));
}

/** Where an actor's recording will be, with any from an earlier run of the specs removed. */
static FString VacatedFile(const FTestActor& Hero, int32 Take)
{
	const FString Name = FString::Printf(TEXT("%s-%d.recording"), *Hero.Mesh->GetOwner()->GetName(), Take);
	const FString File = FPaths::ConvertRelativePathToFull(FPaths::ProjectSavedDir() / TEXT("PosePlan") / Name);
	IFileManager::Get().Delete(*File);
	return File;
}
END_DEFINE_SPEC(FPosePlanRecordingSpec)

void FPosePlanRecordingSpec::Define()
{
	It("writes a file from which the command plays the poses that were shown", [this]
	{
		FTestStage Stage(*this);
		const FString Paced = TEXT("clip = 'wave'\nrate = 'pace'\n");
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.CompileGraph(TEXT("[params]\npace = 1.0\n"), Paced));
		const FString File = VacatedFile(Hero, 1);
		Stage.Tick(5);
		Console(TEXT("PosePlan.Record ") + Hero.Mesh->GetOwner()->GetName());
		TArray<FTestPose> Shown;
		for (int32 Frame = 0; Frame < 6; ++Frame)
		{
			Hero.Component->SetFloat(TEXT("pace"), 0.7f * static_cast<float>(Frame));
			Stage.Tick();
			Shown.Add(ShownPose(*Hero.Mesh));
		}
		Console(TEXT("PosePlan.StopRecording"));
		const TArray<FTestPose> Played = RunScenario(*this, File, FPaths::GetPath(File));
		TestEqual(TEXT("Frames"), Played.Num(), Shown.Num());
		for (int32 Frame = 0; Frame < Played.Num() && Frame < Shown.Num(); ++Frame)
		{
			TestPose(*this, TEXT("The replay"), Shown[Frame], BonesOf(Played[Frame]));
		}
	});

	It("keeps earlier files, and writes a recording whose character has gone", [this]
	{
		FString Second;
		{
			FTestStage Stage(*this);
			const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
			const FString First = VacatedFile(Hero, 1);
			Second = VacatedFile(Hero, 2);
			Stage.Tick();
			Console(TEXT("PosePlan.Record ") + Hero.Mesh->GetOwner()->GetName());
			Stage.Tick(2);
			Console(TEXT("PosePlan.StopRecording"));
			Console(TEXT("PosePlan.Record ") + Hero.Mesh->GetOwner()->GetName());
			Stage.Tick(3);
			TestEqual(TEXT("The first's frames"), RunScenario(*this, First, FPaths::GetPath(First)).Num(), 2);
			Hero.Actor->Destroy();
		}
		CollectAllGarbage();
		TestEqual(TEXT("The second's frames"), RunScenario(*this, Second, FPaths::GetPath(Second)).Num(), 3);
	});

	It("says when no actor matches", [this]
	{
		AddExpectedError(TEXT("No actor that matches"), EAutomationExpectedErrorFlags::Contains, 1);
		Console(TEXT("PosePlan.Record NobodyHasThisName"));
	});
}
} // namespace PosePlanTests
#endif
