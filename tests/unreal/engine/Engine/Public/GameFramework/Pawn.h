#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"

#include "Pawn.generated.h"

class UPawnMovementComponent;

UCLASS()
class ENGINE_API APawn : public AActor
{
	GENERATED_BODY()

public:
	// [PY]
	virtual UPawnMovementComponent* GetMovementComponent() const;
	virtual FVector GetVelocity() const override;

	// [PY]
	virtual void AddMovementInput(FVector WorldDirection, float ScaleValue = 1.0f, bool /*bForce*/ = false)
	{
		Input += WorldDirection * ScaleValue;
	}

private:
	friend class UCharacterMovementComponent;

	FVector Input = FVector::ZeroVector;
};
