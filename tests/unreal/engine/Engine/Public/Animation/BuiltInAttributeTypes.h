#pragma once

#include "CoreMinimal.h"

// [unconfirmed]
struct FFloatAnimationAttribute
{
	float Value = 0.0f;
};
