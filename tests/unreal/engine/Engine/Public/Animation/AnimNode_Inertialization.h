#pragma once

#include "CoreMinimal.h"

// [API FInertializationRequest/__ctor]; its member is [unconfirmed]
struct FInertializationRequest
{
	float Duration = -1.0f;
};
