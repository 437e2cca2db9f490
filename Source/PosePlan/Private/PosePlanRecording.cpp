// The console commands that record characters, and the part of FPosePlanWorker that does it.

#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Actor.h"
#include "HAL/FileManager.h"
#include "HAL/IConsoleManager.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "Misc/ScopeLock.h"
#include "PosePlanConvert.h"
#include "PosePlanLog.h"
#include "PosePlanOffer.h"
#include "PosePlanWorker.h"
#include "UObject/UObjectIterator.h"

FPosePlanWorker::~FPosePlanWorker()
{
	StopRecording();
}

bool FPosePlanWorker::StartRecording(const FString& FileStem)
{
	const FScopeLock Guard(&Lock);
	if (!Compiled.IsValid() || !RecordingStem.IsEmpty())
	{
		return false;
	}
	const TArray<uint8> PlanName = PosePlan::ToUtf8(FString::Printf(TEXT("the plan of %s"), *FPaths::GetCleanFilename(FileStem)));
	if (Node->start_recording(PosePlan::ToSlice(PlanName), PosePlan::ToSlice(Compiled->GetArtifact())) != poseplan::Status::Ok)
	{
		return false;
	}
	RecordingStem = FileStem;
	return true;
}

void FPosePlanWorker::StopRecording()
{
	const FScopeLock Guard(&Lock);
	rust::Vec<uint8> Bytes;
	if (RecordingStem.IsEmpty() || Node->stop_recording(Bytes) != poseplan::Status::Ok)
	{
		return;
	}
	FString File;
	for (int32 Take = 1; File.IsEmpty() || FPaths::FileExists(File); ++Take)
	{
		File = FString::Printf(TEXT("%s-%d.recording"), *RecordingStem, Take);
	}
	RecordingStem = FString();
	if (FFileHelper::SaveArrayToFile(TArrayView<const uint8>(Bytes.data(), static_cast<int32>(Bytes.size())), *File))
	{
		UE_LOG(LogPosePlan, Display, TEXT("Wrote %s. `poseplan view` plays it."), *File);
	}
	else
	{
		UE_LOG(LogPosePlan, Error, TEXT("The recording could not be written to %s."), *File);
	}
}

namespace PosePlan
{
static TArray<TWeakPtr<FPosePlanWorker>> GRecordedWorkers;

static void StartRecordings(const TArray<FString>& Arguments)
{
	const FString Wanted = Arguments.Num() > 0 ? Arguments[0] : FString(TEXT("*"));
	const FString Folder = FPaths::ConvertRelativePathToFull(FPaths::ProjectSavedDir() / TEXT("PosePlan"));
	if (!IFileManager::Get().MakeDirectory(*Folder, true))
	{
		UE_LOG(LogPosePlan, Error, TEXT("Nothing is recorded, because the folder %s cannot be made."), *Folder);
		return;
	}
	const int32 NumBefore = GRecordedWorkers.Num();
	for (TObjectIterator<USkeletalMeshComponent> It; It; ++It)
	{
		const USkeletalMeshComponent& Mesh = **It;
		const TSharedPtr<FPosePlanWorker> Worker = FPosePlanOffer::FindWorker(Mesh);
		const AActor* Actor = Mesh.GetOwner();
		if (!Worker.IsValid() || Actor == nullptr || (Wanted != TEXT("*") && !Actor->GetName().Contains(Wanted)))
		{
			continue;
		}
		if (Worker->StartRecording(Folder / Actor->GetName()))
		{
			GRecordedWorkers.Add(TWeakPtr<FPosePlanWorker>(Worker));
			UE_LOG(LogPosePlan, Display, TEXT("Recording %s, until PosePlan.StopRecording."), *Mesh.GetPathName());
		}
	}
	if (GRecordedWorkers.Num() == NumBefore)
	{
		UE_LOG(LogPosePlan, Warning, TEXT("No actor that matches `%s` plays a plan and is not being recorded already."), *Wanted);
	}
}

static void StopRecordings(const TArray<FString>& /*Arguments*/)
{
	for (const TWeakPtr<FPosePlanWorker>& Recorded : GRecordedWorkers)
	{
		if (const TSharedPtr<FPosePlanWorker> Worker = Recorded.Pin(); Worker.IsValid())
		{
			Worker->StopRecording();
		}
	}
	GRecordedWorkers.Reset();
}

static const FAutoConsoleCommand GRecordCommand(TEXT("PosePlan.Record"),
	TEXT("Records each actor whose name contains the argument, or every actor that plays a plan."),
	FConsoleCommandWithArgsDelegate::CreateStatic(&StartRecordings));

static const FAutoConsoleCommand GStopRecordingCommand(TEXT("PosePlan.StopRecording"),
	TEXT("Writes each recording to the project's Saved/PosePlan folder."), FConsoleCommandWithArgsDelegate::CreateStatic(&StopRecordings));
} // namespace PosePlan
