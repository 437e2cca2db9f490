#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"

class AActor;
class UWorld;

namespace StandIn
{
/** Solid below a plane, wherever Y is at least FromY. It blocks one channel, and only traces. */
struct FSolid
{
	FVector Point = FVector::ZeroVector;
	FVector Normal = FVector(0.0, 0.0, 1.0);
	double FromY = -1e30;
	ECollisionChannel Channel = ECC_Visibility;
	const AActor* Owner = nullptr;
};

/** What a world would take from its level and its net driver. */
struct FScenery
{
	TArray<FSolid> Solids;
	ENetMode NetMode = NM_Standalone;
	mutable int32 NumTraces = 0;
};

ENGINE_API FScenery& SceneryOf(UWorld& World);
}
