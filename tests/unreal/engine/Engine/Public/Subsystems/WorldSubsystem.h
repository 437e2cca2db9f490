#pragma once

#include "CoreMinimal.h"
#include "Stats/Stats.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "WorldSubsystem.generated.h"

// [API UTickableWorldSubsystem]
class FSubsystemCollectionBase
{
};

// [API UTickableWorldSubsystem] The stand-in's has none of the classes between it and UObject.
UCLASS()
class ENGINE_API UTickableWorldSubsystem : public UObject
{
	GENERATED_BODY()

public:
	virtual void Initialize(FSubsystemCollectionBase& Collection) {}
	virtual void Deinitialize() {}
	virtual TStatId GetStatId() const { return {}; }
	// [PY] That it comes after TG_PostPhysics is [unconfirmed]
	virtual void Tick(float DeltaTime) {}
};
