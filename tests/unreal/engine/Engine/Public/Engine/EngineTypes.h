#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"

#include "EngineTypes.generated.h"

// [ALS AlsRigUnit_FootOffsetTrace.h]
UENUM(BlueprintType)
enum ECollisionChannel : int
{
	ECC_WorldStatic,
	ECC_Visibility = 3,
};

// [KAWAII AnimNode_KawaiiPhysics.h]
enum class ETeleportType : uint8
{
	None,
	TeleportPhysics,
	ResetPhysics,
};

// [ALS AlsCharacterMovementComponent.cpp]
enum EMovementMode : int
{
	MOVE_None,
	MOVE_Walking,
	MOVE_NavWalking,
	MOVE_Falling,
	MOVE_Swimming,
	MOVE_Flying,
};

// [CESIUM CesiumSunSky.h] [PY]
namespace EEndPlayReason
{
enum Type : int
{
	Destroyed,
};
}

// [API FTestWorldWrapper] [CESIUM CesiumGaussianSplatSubsystem.cpp]
namespace EWorldType
{
enum Type
{
	None,
	Game,
	Editor,
};
}

// [ALS AlsCharacter.cpp]
enum ENetRole : int
{
	ROLE_None,
	ROLE_SimulatedProxy,
	ROLE_AutonomousProxy,
	ROLE_Authority,
};
