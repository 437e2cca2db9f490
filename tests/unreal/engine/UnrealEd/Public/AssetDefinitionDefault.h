#pragma once

#include "AssetDefinition.h"
#include "UObject/ObjectMacros.h"

#include "AssetDefinitionDefault.generated.h"

// [VRM4U AssetDefinition_VRMAssetList.h]
UCLASS(Abstract)
class UNREALED_API UAssetDefinitionDefault : public UAssetDefinition
{
	GENERATED_BODY()
};
