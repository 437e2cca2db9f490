#pragma once

#include "CoreMinimal.h"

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

// [ALS AlsCharacter.cpp]
namespace EEndPlayReason
{
enum Type : int
{
	Destroyed,
};
}

// [unconfirmed]
namespace EWorldType
{
enum Type
{
	None,
	Game,
	Editor,
};
}
