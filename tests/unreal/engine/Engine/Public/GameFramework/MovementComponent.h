#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"

#include "MovementComponent.generated.h"

UCLASS(Abstract)
class ENGINE_API UMovementComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	// [ALS AlsCharacterMovementComponent.cpp]
	FVector Velocity = FVector::ZeroVector;
};
