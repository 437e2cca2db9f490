#include "AssetDefinition_PosePlan.h"

#include "PosePlanAsset.h"
#include "UObject/SoftObjectPtr.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(AssetDefinition_PosePlan)

FText UAssetDefinition_PosePlan::GetAssetDisplayName() const
{
	return NSLOCTEXT("PosePlanEditor", "AssetName", "Pose Plan");
}

FLinearColor UAssetDefinition_PosePlan::GetAssetColor() const
{
	return FLinearColor(0.8f, 0.35f, 0.1f, 1.0f);
}

TSoftClassPtr<UObject> UAssetDefinition_PosePlan::GetAssetClass() const
{
	return UPosePlanAsset::StaticClass();
}

TConstArrayView<FAssetCategoryPath> UAssetDefinition_PosePlan::GetAssetCategories() const
{
	static const TArray<FAssetCategoryPath> Categories = {EAssetCategoryPaths::Animation};
	return Categories;
}

bool UAssetDefinition_PosePlan::CanImport() const
{
	return true;
}
