#pragma once

#include "CoreMinimal.h"

class UObject;

class IAssetTools
{
public:
	// [KAWAII AnimGraphNode_KawaiiPhysics.cpp]
	virtual void CreateUniqueAssetName(
		const FString& InBasePackageName, const FString& InSuffix, FString& OutPackageName, FString& OutAssetName) = 0;

	// [API IAssetTools/SyncBrowserToAssets]
	virtual void SyncBrowserToAssets(const TArray<UObject*>& AssetsToSync) = 0;

protected:
	// [unconfirmed]
	virtual ~IAssetTools() = default;
};
