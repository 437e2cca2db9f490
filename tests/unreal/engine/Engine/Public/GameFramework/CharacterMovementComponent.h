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
