#include "PosePlanTestWorld.h"

#include "Components/SkeletalMeshComponent.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "PosePlanComponent.h"
#include "PosePlanTestListeners.h"

namespace PosePlanTests
{
FTestWorld::FTestWorld(EWorldType::Type WorldType)
	: Skeleton(*MakeSkeleton(Bones))
	, Mesh(*MakeMesh(Skeleton, Bones))
{
	Wrapper.CreateTestWorld(WorldType);
	if (WorldType == EWorldType::Game)
	{
		Wrapper.BeginPlayInTestWorld();
	}
	World = Wrapper.GetTestWorld();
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
		Wrapper.TickTestWorld(DeltaSeconds);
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
	const bool bWithEvents = Expected.IsEmpty() || Expected.Contains(TEXT("event "));
	const TArray<FString> Lines = Actor.Journal->Lines.FilterByPredicate([bWithEvents](const FString& Line)
	{ return !Line.StartsWith(TEXT("tick ")) && (bWithEvents || !Line.StartsWith(TEXT("event "))); });
	return Test.TestEqual(TEXT("What was heard"), FString::Join(Lines, TEXT(", ")), Expected);
}

void CollectAllGarbage()
{
	CollectGarbage(GARBAGE_COLLECTION_KEEPFLAGS, true);
}
} // namespace PosePlanTests
