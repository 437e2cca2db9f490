#pragma once

#include "Animation/BlendSpace.h"
#include "CoreMinimal.h"

#include "BlendSpace1D.generated.h"

// [API UBlendSpace]; its header is [unconfirmed]
UCLASS()
class ENGINE_API UBlendSpace1D : public UBlendSpace
{
	GENERATED_BODY()
};
