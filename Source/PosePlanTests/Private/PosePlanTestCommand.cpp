// Runs the `poseplan` command, and reads what it prints.

#include "HAL/FileManager.h"
#include "HAL/PlatformMisc.h"
#include "HAL/PlatformProcess.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "PosePlanAsset.h"
#include "PosePlanTestPoses.h"
#include "PosePlanTestWorld.h"

namespace PosePlanTests
{
/** Between the first Open and the Close that follows it. */
static FString TextBetween(const FString& Text, const FString& Open, const TCHAR* Close)
{
	FString After;
	FString Between;
	Text.Split(Open, nullptr, &After, ESearchCase::CaseSensitive);
	After.Split(Close, &Between, nullptr);
	return Between;
}

static FTransform ReadJsonBone(const FString& Line, FName Bone)
{
	const FString Object = TextBetween(Line, FString::Printf(TEXT("\"%s\":{"), *Bone.ToString()), TEXT("}"));
	const auto Read = [&Object](const TCHAR* Key)
	{
		TArray<FString> Parts;
		TextBetween(Object, FString::Printf(TEXT("\"%s\":["), Key), TEXT("]")).ParseIntoArray(Parts, TEXT(","));
		Parts.SetNum(4);
		return FQuat(FCString::Atod(*Parts[0]), FCString::Atod(*Parts[1]), FCString::Atod(*Parts[2]), FCString::Atod(*Parts[3]));
	};
	const FQuat Position = Read(TEXT("position"));
	const FQuat Scale = Read(TEXT("scale"));
	return FTransform(
		Read(TEXT("rotation")).GetNormalized(), FVector(Position.X, Position.Y, Position.Z), FVector(Scale.X, Scale.Y, Scale.Z));
}

TArray<FTestPose> RunScenario(FAutomationTestBase& Test, const FString& ScenarioFile, const FString& AssetsFolder)
{
	TArray<FString> Lines;
	RunCommand(Test, FString::Printf(TEXT("--assets \"%s\" run \"%s\" --json"), *AssetsFolder, *ScenarioFile)).ParseIntoArrayLines(Lines);
	TArray<FTestPose> Frames;
	for (const FString& Line : Lines)
	{
		FTestPose& Pose = Frames.AddDefaulted_GetRef();
		for (const FTestBone& Bone : HumanBones())
		{
			// The command prints component space.
			const FTransform Parent = Bone.Parent.IsNone() ? FTransform::Identity : ReadJsonBone(Line, Bone.Parent);
			Pose.Bones.Add(Bone.Name, ReadJsonBone(Line, Bone.Name).GetRelativeTransform(Parent));
		}
		TArray<FString> Curves;
		TextBetween(Line, TEXT("\"curves\":{"), TEXT("}")).ParseIntoArray(Curves, TEXT(","));
		for (const FString& Curve : Curves)
		{
			const FString Value = TextBetween(Curve + TEXT(","), TEXT(":"), TEXT(","));
			Pose.Curves.Add(FName(*TextBetween(Curve, TEXT("\""), TEXT("\""))), static_cast<float>(FCString::Atod(*Value)));
		}
	}
	return Frames;
}

#if WITH_EDITOR
FString ExportPlan(FAutomationTestBase& Test, const FString& PlanText, const FString& Folder)
{
	const FString File = Folder / TEXT("test.plan.toml");
	Test.TestTrue(
		TEXT("Exported"), UPosePlanAsset::ExportAssetsOfText(File, PlanText, Folder) && FFileHelper::SaveStringToFile(PlanText, *File));
	return File;
}

TArray<uint8> CookWithCommand(FAutomationTestBase& Test, const FString& PlanText, const FString& Options)
{
	const FString Folder = MakeScratchFolder(TEXT("Cook"));
	const FString Cooked = Folder / TEXT("test.cooked");
	RunCommand(Test,
		FString::Printf(TEXT("--assets \"%s\" cook \"%s\" -o \"%s\" %s"), *Folder, *ExportPlan(Test, PlanText, Folder), *Cooked, *Options));
	TArray<uint8> Bytes;
	Test.TestTrue(TEXT("Cooked"), FFileHelper::LoadFileToArray(Bytes, *Cooked));
	return Bytes;
}
#endif

FString RunCommand(FAutomationTestBase& Test, const FString& Arguments)
{
	const FString Command = FPlatformMisc::GetEnvironmentVariable(TEXT("POSEPLAN_COMMAND"));
	int32 Status = -1;
	FString Output;
	FString Errors;
	if (Command.IsEmpty())
	{
		Test.AddError(TEXT("Set POSEPLAN_COMMAND to the poseplan program in the plugin's Tools folder."));
	}
	else if (!FPlatformProcess::ExecProcess(*Command, *Arguments, &Status, &Output, &Errors) || Status != 0)
	{
		Test.AddError(FString::Printf(TEXT("poseplan %s exited with %d: %s"), *Arguments, Status, *Errors));
	}
	return Output;
}

FString MakeScratchFolder(const FString& Name)
{
	const FString Folder = FPaths::ConvertRelativePathToFull(FPaths::AutomationTransientDir() / TEXT("PosePlan") / Name);
	IFileManager::Get().DeleteDirectory(*Folder, false, true);
	IFileManager::Get().MakeDirectory(*Folder, true);
	return Folder;
}
} // namespace PosePlanTests
