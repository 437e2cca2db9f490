#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"
#include "UObject/SoftObjectPtr.h"

#include "AssetDefinition.generated.h"

// [API EAssetCategoryPaths/Material]
struct FAssetCategoryPath
{
};

// [API EAssetCategoryPaths]; this member is [unconfirmed]
struct ASSETDEFINITION_API EAssetCategoryPaths
{
	static inline FAssetCategoryPath Animation;
};

UCLASS(Abstract)
class ASSETDEFINITION_API UAssetDefinition : public UObject
{
	GENERATED_BODY()

public:
	// [VRM4U AssetDefinition_VRMAssetList.h]
	virtual FText GetAssetDisplayName() const { return FText(); }
	virtual FLinearColor GetAssetColor() const PURE_VIRTUAL(UAssetDefinition::GetAssetColor, return FLinearColor(0.0f, 0.0f, 0.0f, 1.0f););
	virtual TSoftClassPtr<UObject> GetAssetClass() const { return TSoftClassPtr<UObject>(); }

	// [API UAssetDefinition/CanImport] [API UAssetDefinition_DataTable]
	virtual bool CanImport() const { return false; }
	virtual TConstArrayView<FAssetCategoryPath> GetAssetCategories() const { return {}; }
};
