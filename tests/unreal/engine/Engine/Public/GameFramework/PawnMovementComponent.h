#pragma once

#include "CoreMinimal.h"
#include "GameFramework/MovementComponent.h"

#include "PawnMovementComponent.generated.h"

UCLASS(Abstract)
class ENGINE_API UPawnMovementComponent : public UMovementComponent
{
	GENERATED_BODY()

public:
	// [PY] The engine declares them one class further up.
	virtual bool IsFalling() const { return false; }
	virtual bool IsCrouching() const { return false; }
};
