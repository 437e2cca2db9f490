#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"

#include "MovementComponent.generated.h"

// [PY]
UCLASS(Abstract)
class ENGINE_API UMovementComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	// [ALS AlsCharacterMovementComponent.cpp]
	FVector Velocity = FVector::ZeroVector;
};
