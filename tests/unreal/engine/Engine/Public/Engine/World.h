#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"
#include "GameFramework/Actor.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "World.generated.h"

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

	// [unconfirmed]
	void Tick(ELevelTick TickType, float DeltaSeconds);
	bool IsGameWorld() const { return WorldType == EWorldType::Game; }

	virtual UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }

private:
	friend class AActor;
	friend struct FTestWorldWrapper;

	AActor* Spawn(UClass* Class);
	void TickAfterPrerequisites(UActorComponent& Component, float DeltaSeconds, TSet<UActorComponent*>& Ticked);

	UPROPERTY()
	TArray<TObjectPtr<AActor>> Actors;

	EWorldType::Type WorldType = EWorldType::None;
	bool bBegunPlay = false;
};
