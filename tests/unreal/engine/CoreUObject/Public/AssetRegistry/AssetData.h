#pragma once

class UObject;

// [KAWAII AnimGraphNode_KawaiiPhysics.cpp]
struct FAssetData
{
	// [API UContentBrowserAssetContextMenuContext]; its members are [unconfirmed]
	FAssetData(const UObject* InAsset)
		: Asset(const_cast<UObject*>(InAsset))
	{
	}

	UObject* GetAsset() const { return Asset; }

private:
	UObject* Asset;
};
