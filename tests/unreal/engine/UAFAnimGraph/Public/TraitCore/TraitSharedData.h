#pragma once

#include "CoreMinimal.h"

#include "TraitSharedData.generated.h"

// [API FAnimNextTraitSharedData]
USTRUCT()
struct UAFANIMGRAPH_API FAnimNextTraitSharedData
{
	GENERATED_BODY()
};
