#pragma once

#include "CoreMinimal.h"

// [ALS AlsRigUnit_FootOffsetTrace.cpp] [ALS AlsCharacterMovementComponent.cpp]
struct FHitResult
{
	FVector ImpactPoint = FVector::ZeroVector;
	FVector ImpactNormal = FVector::ZeroVector;
	uint8 bBlockingHit : 1 = false;
	uint8 bStartPenetrating : 1 = false;

	bool IsValidBlockingHit() const { return bBlockingHit && !bStartPenetrating; }
};
