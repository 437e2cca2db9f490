#pragma once

#include "CoreMinimal.h"

class AActor;

// [ALS AlsCharacter_Actions.cpp]
struct FCollisionQueryParams
{
	FCollisionQueryParams(FName /*InTraceTag*/, bool /*bInTraceComplex*/, const AActor* InIgnoreActor)
		: IgnoredActor(InIgnoreActor)
	{
	}

private:
	friend class UWorld;

	const AActor* IgnoredActor;
};
