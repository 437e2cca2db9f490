#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"
#include "GameFramework/Actor.h"
#include "StandIn/Scenery.h"
#include "Subsystems/WorldSubsystem.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "World.generated.h"

struct FCollisionQueryParams;

namespace StandIn
{
struct FAccess;
}

// [PY]
UCLASS()
class ENGINE_API UWorld : public UObject
{
	GENERATED_BODY()

public:
	// [CESIUM CesiumSceneGeneration.cpp]
	template <class T>
	T* SpawnActor()
	{
		return static_cast<T*>(Spawn(T::StaticClass()));
	}

	// [ALS AlsRigUnit_FootOffsetTrace.cpp]
	bool LineTraceSingleByChannel(FHitResult& OutHit, const FVector& Start, const FVector& End, ECollisionChannel TraceChannel,
		const FCollisionQueryParams& Params) const;

	// [unconfirmed]
	template <class T>
	T* GetSubsystem()
	{
		return static_cast<T*>(FindOrMakeSubsystem(T::StaticClass()));
	}
	float GetDeltaSeconds() const { return FrameSeconds; }
	void Tick(ELevelTick TickType, float DeltaSeconds);
	bool IsGameWorld() const { return WorldType == EWorldType::Game; }

	virtual UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }

private:
	friend class AActor;
	friend struct FTestWorldWrapper;
	friend struct StandIn::FAccess;

	AActor* Spawn(UClass* Class);
	UTickableWorldSubsystem* FindOrMakeSubsystem(UClass* Class);
	void TickAfterPrerequisites(UActorComponent& Component, float DeltaSeconds, TSet<UActorComponent*>& Ticked);

	UPROPERTY()
	TArray<TObjectPtr<AActor>> Actors;

	UPROPERTY()
	TArray<TObjectPtr<UTickableWorldSubsystem>> Subsystems;

	EWorldType::Type WorldType = EWorldType::None;
	StandIn::FScenery Scenery;
	float FrameSeconds = 0.0f;
	bool bBegunPlay = false;
};
