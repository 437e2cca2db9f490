#pragma once

#include "CoreMinimal.h"
#include "GameFramework/PawnMovementComponent.h"

#include "CharacterMovementComponent.generated.h"

namespace StandIn
{
struct FAccess;
}

/** Has no physics: it moves its character by root motion while there is some, and otherwise by its velocity. */
// [ALS AlsCharacterMovementComponent.h]
UCLASS()
class ENGINE_API UCharacterMovementComponent : public UPawnMovementComponent
{
	GENERATED_BODY()

public:
	UCharacterMovementComponent();

	// [ALS AlsCharacterMovementComponent.cpp] [ALS AlsCharacter.cpp]
	TEnumAsByte<EMovementMode> MovementMode = MOVE_Walking;
	virtual void SetMovementMode(EMovementMode NewMovementMode, uint8 /*NewCustomMode*/ = 0) { MovementMode = NewMovementMode; }
	FVector GetCurrentAcceleration() const { return Acceleration; }

	// [PY] The stand-in has no controllers, so without this only a client's moves move the character.
	uint8 bRunPhysicsWithNoController : 1 = false;

	// [ALS AlsCharacterMovementComponent.cpp]
	float MaxWalkSpeed = 600.0f;
	float MaxWalkSpeedCrouched = 300.0f;
	float BrakingDecelerationWalking = 2048.0f;

	// [ALS AlsCharacter_Debug.cpp] [ALS AlsAnimationInstance.cpp]
	virtual float GetMaxSpeed() const;
	virtual float GetMaxAcceleration() const { return MaxAcceleration; }

	// [API UCharacterMovementComponent]
	float GroundFriction = 8.0f;
	float BrakingFriction = 0.0f;
	float BrakingFrictionFactor = 2.0f;
	uint8 bUseSeparateBrakingFriction : 1 = false;
	float GetAnalogInputModifier() const;
	virtual float GetMaxBrakingDeceleration() const { return IsFalling() ? 0.0f : BrakingDecelerationWalking; }
	virtual float GetGravityZ() const { return -980.0f * GravityScale; }

	// [unconfirmed]
	float MaxAcceleration = 2048.0f;
	float MaxFlySpeed = 600.0f;
	float GravityScale = 1.0f;

	// [unconfirmed]
	virtual void SetDefaultMovementMode() { MovementMode = MOVE_Walking; }

	// [PY]
	virtual bool IsFalling() const override { return MovementMode == MOVE_Falling; }
	virtual bool IsCrouching() const override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

protected:
	FVector Acceleration = FVector::ZeroVector;

private:
	friend struct StandIn::FAccess;

	void Move(float DeltaTime, bool bFromNetwork);
};
