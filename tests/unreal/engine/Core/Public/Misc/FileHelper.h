#pragma once

#include "Containers/ArrayView.h"
#include "Containers/UnrealString.h"

struct CORE_API FFileHelper
{
	// [unconfirmed]
	enum class EEncodingOptions { AutoDetect, ForceUTF8WithoutBOM };

	static bool LoadFileToArray(TArray<uint8>& Result, const TCHAR* Filename, uint32 Flags = 0);
	static bool LoadFileToString(FString& Result, const TCHAR* Filename);
	static bool SaveArrayToFile(TArrayView<const uint8> Array, const TCHAR* Filename);
	static bool SaveStringToFile(const FString& String, const TCHAR* Filename, EEncodingOptions EncodingOptions = EEncodingOptions::AutoDetect);
};
