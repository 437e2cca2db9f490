#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "DataAsset.generated.h"

// [PY]
UCLASS()
class ENGINE_API UDataAsset : public UObject
{
	GENERATED_BODY()
};
