#include "Containers/Map.h"
#include "DerivedDataCacheInterface.h"
#include "Misc/CoreMisc.h"
#include "StandIn/DerivedData.h"

namespace
{
struct FCacheCall
{
	FString Key;
	int32 StandIn::FCacheCounts::* Count;
};

class FMemoryCache final : public FDerivedDataCacheInterface
{
public:
	FMemoryCache() { StandIn::DerivedDataCache = this; }

	virtual bool GetSynchronous(const TCHAR* CacheKey, TArray<uint8>& OutData, FStringView DebugContext) override
	{
		const TArray<uint8>* Found = Entries.Find(CacheKey);
		Calls.Add({CacheKey, Found != nullptr ? &StandIn::FCacheCounts::Hits : &StandIn::FCacheCounts::Misses});
		OutData = Found != nullptr ? *Found : TArray<uint8>();
		return Found != nullptr;
	}

	virtual void Put(const TCHAR* CacheKey, TArrayView64<const uint8> Data, FStringView DataContext, bool bPutEvenIfExists) override
	{
		check(Data.Num() > 0);
		Calls.Add({CacheKey, &StandIn::FCacheCounts::Puts});
		if (bPutEvenIfExists || !Entries.Contains(CacheKey))
		{
			Entries.Add(CacheKey, TArray<uint8>(Data.GetData(), static_cast<int32>(Data.Num())));
		}
	}

	TMap<FString, TArray<uint8>> Entries;
	TArray<FCacheCall> Calls;
};

FMemoryCache MemoryCache;
}

FString FDerivedDataCacheInterface::BuildCacheKey(
	const TCHAR* PluginName, const TCHAR* VersionString, const TCHAR* PluginSpecificCacheKeySuffix)
{
	return FString::Printf(TEXT("%s_%s_%s"), PluginName, VersionString, PluginSpecificCacheKeySuffix);
}

StandIn::FCacheCounts StandIn::TakeCacheCounts(const FString& Prefix)
{
	FCacheCounts Counts;
	for (const FCacheCall& Call : MemoryCache.Calls)
	{
		Counts.*Call.Count += Call.Key.StartsWith(Prefix) ? 1 : 0;
	}
	MemoryCache.Calls.RemoveAll([&Prefix](const FCacheCall& Call) { return Call.Key.StartsWith(Prefix); });
	return Counts;
}

void StandIn::DamageCache()
{
	for (auto& Entry : MemoryCache.Entries)
	{
		Entry.Value.SetNum(Entry.Value.Num() / 2);
	}
}

void StandIn::EmptyCache()
{
	MemoryCache.Entries.Reset();
	MemoryCache.Calls.Reset();
}
