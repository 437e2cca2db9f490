#pragma once

#include "Containers/ArrayView.h"
#include "Containers/UnrealString.h"

// [KAWAII KawaiiPhysicsAuditCommandlet.cpp]
struct CORE_API FFileHelper
{
	// [unconfirmed]
	enum class EEncodingOptions
	{
		AutoDetect,
		ForceUTF8WithoutBOM
	};

	// [CESIUM UnrealAssetAccessor.cpp]
	static bool LoadFileToArray(TArray<uint8>& Result, const TCHAR* Filename, uint32 Flags = 0);
	// [CESIUM CesiumGaussianSplatDataInterface.cpp]
	static bool LoadFileToString(FString& Result, const TCHAR* Filename);
	// [GLTF glTFRuntimeFunctionLibrary.cpp]
	static bool SaveArrayToFile(TArrayView<const uint8> Array, const TCHAR* Filename);
	// [KAWAII KawaiiPhysicsAuditCommandlet.cpp]
	static bool SaveStringToFile(
		const FString& String, const TCHAR* Filename, EEncodingOptions EncodingOptions = EEncodingOptions::AutoDetect);
};
