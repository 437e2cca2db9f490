#pragma once

#include "AssetRegistry/AssetData.h"
#include "CoreMinimal.h"
#include "Templates/Casts.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "ContentBrowserMenuContexts.generated.h"

UCLASS()
class CONTENTBROWSER_API UContentBrowserAssetContextMenuContext : public UObject
{
	GENERATED_BODY()

public:
	// [API UContentBrowserAssetContextMenuContext]
	TArray<FAssetData> SelectedAssets;

	// [API UContentBrowserAssetContextMenuContext/FindContextWithAssets]
	template <typename MenuOrSectionType>
	static const UContentBrowserAssetContextMenuContext* FindContextWithAssets(const MenuOrSectionType& MenuOrSection)
	{
		const UContentBrowserAssetContextMenuContext* Context =
			MenuOrSection.template FindContext<UContentBrowserAssetContextMenuContext>();
		return Context != nullptr && !Context->SelectedAssets.IsEmpty() ? Context : nullptr;
	}

	// [API UContentBrowserAssetContextMenuContext/LoadSelectedObjects]
	template <typename ExpectedAssetType>
	TArray<ExpectedAssetType*> LoadSelectedObjects(TSet<FName> LoadTags) const
	{
		TArray<ExpectedAssetType*> Objects;
		for (const FAssetData& Asset : SelectedAssets)
		{
			if (ExpectedAssetType* Object = Cast<ExpectedAssetType>(Asset.GetAsset()))
			{
				Objects.Add(Object);
			}
		}
		return Objects;
	}
};
