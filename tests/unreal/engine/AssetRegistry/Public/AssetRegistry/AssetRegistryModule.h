#pragma once

class UObject;

class FAssetRegistryModule
{
public:
	// [CESIUM CesiumIonServer.cpp]
	static void AssetCreated(UObject* NewAsset) {}
};
