#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "DataTable.generated.h"

// [API UMirrorDataTable] The stand-in's has no rows.
UCLASS()
class ENGINE_API UDataTable : public UObject
{
	GENERATED_BODY()
};
