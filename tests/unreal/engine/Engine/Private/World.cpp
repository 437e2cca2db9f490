#include "Engine/World.h"

#include "Components/SkeletalMeshComponent.h"
#include "StandIn/Frame.h"
#include "Tests/AutomationCommon.h"
#include "UObject/Package.h"

AActor* UWorld::Spawn(UClass* Class)
{
	check(IsInGameThread());
	AActor* Actor = NewObject<AActor>(this, Class);
	Actors.Add(Actor);
	for (UActorComponent* Component : TArray<TObjectPtr<UActorComponent>>(Actor->OwnedComponents))
	{
		Component->Register();
	}
	if (bBegunPlay)
	{
		Actor->Start();
	}
	return Actor;
}

UTickableWorldSubsystem* UWorld::FindOrMakeSubsystem(UClass* Class)
{
	for (UTickableWorldSubsystem* Subsystem : Subsystems)
	{
		if (Subsystem->GetClass() == Class)
		{
			return Subsystem;
		}
	}
	FSubsystemCollectionBase Collection;
	Subsystems.Add(NewObject<UTickableWorldSubsystem>(this, Class));
	Subsystems.Last()->Initialize(Collection);
	return Subsystems.Last();
}

/** A mesh's tick is not over until its work on another thread is. */
static void FinishTick(UActorComponent* Component)
{
	if (USkeletalMeshComponent* Mesh = Cast<USkeletalMeshComponent>(Component))
	{
		Mesh->HandleExistingParallelEvaluationTask(true, true);
	}
}

void UWorld::TickAfterPrerequisites(UActorComponent& Component, float DeltaSeconds, TSet<UActorComponent*>& Ticked)
{
	if (Ticked.Contains(&Component) || !Component.PrimaryComponentTick.bCanEverTick || !Component.bTickEnabled)
	{
		return;
	}
	Ticked.Add(&Component);
	for (const TWeakObjectPtr<UActorComponent>& Prerequisite : TArray<TWeakObjectPtr<UActorComponent>>(Component.Prerequisites))
	{
		if (UActorComponent* First = Prerequisite.Get())
		{
			TickAfterPrerequisites(*First, DeltaSeconds, Ticked);
			FinishTick(First);
		}
	}
	if (Component.bRegistered && Component.bHasBegunPlay)
	{
		Component.TickComponent(DeltaSeconds, LEVELTICK_All, &Component.PrimaryComponentTick);
	}
}

void UWorld::Tick(ELevelTick /*TickType*/, float DeltaSeconds)
{
	check(IsInGameThread());
	FrameSeconds = DeltaSeconds;
	TSet<UActorComponent*> Ticked;
	for (const ETickingGroup Group : {TG_PrePhysics, TG_DuringPhysics, TG_PostPhysics, TG_PostUpdateWork})
	{
		TArray<UActorComponent*> Components;
		for (AActor* Actor : TArray<TObjectPtr<AActor>>(Actors))
		{
			if (Actor->bStarted && Actor->PrimaryActorTick.bCanEverTick && Actor->PrimaryActorTick.TickGroup == Group)
			{
				Actor->Tick(DeltaSeconds);
			}
			Components.Append(Actor->OwnedComponents);
		}
		for (UActorComponent* Component : Components)
		{
			if (Component->PrimaryComponentTick.TickGroup == Group)
			{
				TickAfterPrerequisites(*Component, DeltaSeconds, Ticked);
			}
		}
		for (UActorComponent* Component : Components)
		{
			FinishTick(Component);
		}
		for (int32 Index = 0; Group == TG_PostPhysics && Index < Subsystems.Num(); ++Index)
		{
			Subsystems[Index]->Tick(DeltaSeconds);
		}
	}
}

FTestWorldWrapper::~FTestWorldWrapper()
{
	FTestWorldWrapper::DestroyTestWorld(false);
}

bool FTestWorldWrapper::CreateTestWorld(EWorldType::Type WorldType)
{
	if (TestWorld)
	{
		return false;
	}
	TestWorld = NewObject<UWorld>(GetTransientPackage());
	TestWorld->WorldType = WorldType;
	TestWorld->AddToRoot();
	return true;
}

bool FTestWorldWrapper::BeginPlayInTestWorld()
{
	if (!TestWorld || TestWorld->bBegunPlay)
	{
		return false;
	}
	TestWorld->bBegunPlay = true;
	for (AActor* Actor : TArray<TObjectPtr<AActor>>(TestWorld->Actors))
	{
		Actor->Start();
	}
	return true;
}

bool FTestWorldWrapper::TickTestWorld(float DeltaTime)
{
	if (TestWorld)
	{
		StandIn::TickFrame(*TestWorld, DeltaTime);
	}
	return TestWorld != nullptr;
}

bool FTestWorldWrapper::DestroyTestWorld(bool bForceGarbageCollect)
{
	if (!TestWorld)
	{
		return false;
	}
	while (!TestWorld->Actors.IsEmpty())
	{
		TestWorld->Actors.Last()->Destroy();
	}
	for (UTickableWorldSubsystem* Subsystem : TestWorld->Subsystems)
	{
		Subsystem->Deinitialize();
	}
	TestWorld->RemoveFromRoot();
	TestWorld = nullptr;
	if (bForceGarbageCollect)
	{
		CollectGarbage(GARBAGE_COLLECTION_KEEPFLAGS);
	}
	return true;
}
