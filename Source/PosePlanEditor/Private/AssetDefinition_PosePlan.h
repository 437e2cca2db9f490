#pragma once

#include "AssetDefinitionDefault.h"
#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"

#include "AssetDefinition_PosePlan.generated.h"

/** How the content browser shows a plan, and what gives it Reimport. */
UCLASS()
class UAssetDefinition_PosePlan : public UAssetDefinitionDefault
{
	GENERATED_BODY()

public:
	virtual FText GetAssetDisplayName() const override;
	virtual FLinearColor GetAssetColor() const override;
	virtual TSoftClassPtr<UObject> GetAssetClass() const override;
	virtual TConstArrayView<FAssetCategoryPath> GetAssetCategories() const override;
	virtual bool CanImport() const override;
};
