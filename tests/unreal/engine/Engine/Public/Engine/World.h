#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"
#include "GameFramework/Actor.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "World.generated.h"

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

	// [CESIUM CesiumGeoreference.cpp]
	bool IsGameWorld() const { return WorldType == EWorldType::Game; }

	// [unconfirmed]
	static UWorld* CreateWorld(const EWorldType::Type InWorldType, bool bInformEngineOfWorld);
	void InitializeActorsForPlay(const FURL& InURL, bool bResetTime = true);
	void BeginPlay();
	void Tick(ELevelTick TickType, float DeltaSeconds);
	void DestroyWorld(bool bInformEngineOfWorld);

	virtual UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }

private:
	friend class AActor;

	AActor* Spawn(UClass* Class);
	void TickAfterPrerequisites(UActorComponent& Component, float DeltaSeconds, TArray<UActorComponent*>& Waiting);

	UPROPERTY()
	TArray<TObjectPtr<AActor>> Actors;

	EWorldType::Type WorldType = EWorldType::None;
	bool bActorsInitialized = false;
	bool bBegunPlay = false;
};
