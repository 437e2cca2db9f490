#pragma once

#include "CoreMinimal.h"

// [ALS AlsCameraComponent.cpp]
enum ELevelTick : int
{
	LEVELTICK_All = 2,
};

// [ALS AlsCharacter.cpp]
enum ENetMode
{
	NM_Standalone,
	NM_DedicatedServer,
};

// [CESIUM Cesium3DTileset.cpp] [PY]
enum ETickingGroup : int
{
	TG_PrePhysics,
	TG_DuringPhysics = 2,
	TG_PostPhysics = 4,
	TG_PostUpdateWork,
};

// [CESIUM CesiumGltfPrimitiveComponent.cpp] [ALS AlsCameraComponent.cpp] [PY]
struct FTickFunction
{
	TEnumAsByte<ETickingGroup> TickGroup = TG_PrePhysics;
	uint8 bCanEverTick : 1 = false;
	uint8 bTickEvenWhenPaused : 1 = false;
	uint8 bStartWithTickEnabled : 1 = true;
};

struct FActorTickFunction : public FTickFunction
{
};

struct FActorComponentTickFunction : public FTickFunction
{
};
