#pragma once

class UObject;

// [API UContentBrowserAssetContextMenuContext]; its members are [unconfirmed]
struct FAssetData
{
	FAssetData(const UObject* InAsset) : Asset(const_cast<UObject*>(InAsset)) {}

	UObject* GetAsset() const { return Asset; }

private:
	UObject* Asset;
};
