#pragma once

#include "CoreMinimal.h"
#include "UObject/GCObject.h"
#include "UObject/SoftObjectPath.h"

namespace StandIn
{
struct FAccess;
}

/** Keeps its asset loaded while it lives. */
struct FStreamableHandle
{
	// [API FStreamableHandle/GetLoadedAsset]
	UObject* GetLoadedAsset() const { return Asset; }

	// [unconfirmed]
	bool IsLoadingInProgress() const { return bLoading; }

private:
	friend struct FStreamableManager;

	FSoftObjectPath Path;
	TObjectPtr<UObject> Asset;
	bool bLoading = true;
};

// [API FStreamableManager]
struct ENGINE_API FStreamableManager : public FGCObject
{
	/** The load ends at the start of the next frame. Null for an empty path. */
	TSharedPtr<FStreamableHandle> RequestAsyncLoad(const FSoftObjectPath& TargetToStream);

	virtual void AddReferencedObjects(FReferenceCollector& Collector) override;
	virtual FString GetReferencerName() const override { return TEXT("FStreamableManager"); }

private:
	friend struct StandIn::FAccess;

	void FinishLoads();

	TArray<TSharedPtr<FStreamableHandle>> Loading;
	TArray<TWeakPtr<FStreamableHandle>> Loaded;
};
