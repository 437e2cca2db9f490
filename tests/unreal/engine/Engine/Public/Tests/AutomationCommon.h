#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"

class UWorld;

// [API FTestWorldWrapper]
struct ENGINE_API FTestWorldWrapper
{
	virtual ~FTestWorldWrapper();

	UWorld* GetTestWorld() const { return TestWorld; }
	virtual bool CreateTestWorld(EWorldType::Type WorldType);
	virtual bool BeginPlayInTestWorld();
	virtual bool TickTestWorld(float DeltaTime = 0.01f);
	virtual bool DestroyTestWorld(bool bForceGarbageCollect);

protected:
	UWorld* TestWorld = nullptr;
};
