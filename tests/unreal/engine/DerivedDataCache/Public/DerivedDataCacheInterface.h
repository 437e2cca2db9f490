#pragma once

#include "Containers/Array.h"
#include "Containers/ArrayView.h"
#include "Containers/StringView.h"
#include "Containers/UnrealString.h"

class DERIVEDDATACACHE_API FDerivedDataCacheInterface
{
public:
	// [API FDerivedDataCacheInterface]
	virtual ~FDerivedDataCacheInterface() = default;
	static FString BuildCacheKey(const TCHAR* PluginName, const TCHAR* VersionString, const TCHAR* PluginSpecificCacheKeySuffix);

	// [API FDerivedDataCacheInterface/GetSynchronous]; its last two parameters are [unconfirmed]
	virtual bool GetSynchronous(const TCHAR* CacheKey, TArray<uint8>& OutData, FStringView DebugContext) = 0;

	// [API FDerivedDataCacheInterface/Put]
	virtual void Put(const TCHAR* CacheKey, TArrayView64<const uint8> Data, FStringView DataContext, bool bPutEvenIfExists) = 0;
};
