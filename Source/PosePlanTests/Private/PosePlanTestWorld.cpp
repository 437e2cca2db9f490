#include "PosePlanTestWorld.h"

#include "Components/SkeletalMeshComponent.h"
#include "Engine/Engine.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/WorldSettings.h"
#include "HAL/FileManager.h"
#include "HAL/PlatformMisc.h"
#include "HAL/PlatformProcess.h"
#include "Misc/Paths.h"
#include "PosePlanComponent.h"
#include "PosePlanTestListeners.h"

namespace PosePlanTests
{
FTestWorld::FTestWorld()
	: Skeleton(*MakeSkeleton(Bones))
	, Mesh(*MakeMesh(Skeleton, Bones))
{
	World = UWorld::CreateWorld(EWorldType::Game, false);
	GEngine->CreateNewWorldContext(EWorldType::Game).SetCurrentWorld(World);
	World->InitializeActorsForPlay(FURL());
	World->BeginPlay();

	// A game mode would do this, and the project's own might do anything else besides.
	World->GetWorldSettings()->NotifyBeginPlay();
}

FTestWorld::~FTestWorld()
{
	GEngine->DestroyWorldContext(World);
	World->DestroyWorld(false);
}

FTestActor FTestWorld::SpawnBare(USkeletalMesh& Asset, UClass* AnimClass, bool bCharacter)
{
	FTestActor Spawned;
	if (bCharacter)
	{
		ACharacter* Character = World->SpawnActor<ACharacter>();
		Character->GetCharacterMovement()->bRunPhysicsWithNoController = true;
		Character->GetCharacterMovement()->SetMovementMode(MOVE_Flying);
		Spawned.Actor = Character;
		Spawned.Mesh = Character->GetMesh();
	}
	else
	{
		Spawned.Actor = World->SpawnActor<AActor>();
		Spawned.Mesh = NewObject<USkeletalMeshComponent>(Spawned.Actor);
		Spawned.Actor->SetRootComponent(Spawned.Mesh);
		Spawned.Mesh->RegisterComponent();
	}
	Spawned.Journal = NewObject<UPosePlanTestJournal>(Spawned.Actor);
	Spawned.Journal->RegisterComponent();

	// Nothing is rendered here.
	Spawned.Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
	Spawned.Mesh->SetForcedLOD(1);
	Spawned.Mesh->SetSkeletalMeshAsset(&Asset);
	if (AnimClass != nullptr)
	{
		Spawned.Mesh->SetAnimInstanceClass(AnimClass);
	}
	return Spawned;
}

FTestActor FTestWorld::Spawn(USkeletalMesh& Asset, UPosePlanAsset* Plan, bool bCharacter)
{
	FTestActor Spawned = SpawnBare(Asset, nullptr, bCharacter);
	Spawned.Component = AddComponent(Spawned, Plan);
	return Spawned;
}

UPosePlanComponent* FTestWorld::AddComponent(const FTestActor& Bare, UPosePlanAsset* Plan)
{
	UPosePlanComponent* Component = NewObject<UPosePlanComponent>(Bare.Actor);
	Bare.Journal->ListenTo(*Component);
	Component->SetPlan(Plan);
	Component->RegisterComponent();
	return Component;
}

void FTestWorld::Tick(int32 Frames, float DeltaSeconds)
{
	for (int32 Frame = 0; Frame < Frames; ++Frame)
	{
		// A mesh ticks once for each value of the counter.
		++GFrameCounter;
		World->Tick(LEVELTICK_All, DeltaSeconds);
	}
}

FPosePlanPlaySettings AtOnce()
{
	FPosePlanPlaySettings Settings;
	Settings.FadeIn = 0.0f;
	Settings.bFadeOutAtEnd = false;
	return Settings;
}

bool TestHeard(FAutomationTestBase& Test, const FTestActor& Actor, const FString& Expected)
{
	const TArray<FString> Lines = Actor.Journal->Lines.FilterByPredicate([](const FString& Line) { return !Line.StartsWith(TEXT("tick ")); });
	return Test.TestEqual(TEXT("What was heard"), FString::Join(Lines, TEXT(", ")), Expected);
}

void CollectAllGarbage()
{
	CollectGarbage(GARBAGE_COLLECTION_KEEPFLAGS, true);
}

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
