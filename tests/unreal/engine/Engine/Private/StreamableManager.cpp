#include "Engine/StreamableManager.h"

#include "Engine/AssetManager.h"

FStreamableManager& UAssetManager::GetStreamableManager()
{
	static FStreamableManager Manager;
	return Manager;
}

TSharedPtr<FStreamableHandle> FStreamableManager::RequestAsyncLoad(const FSoftObjectPath& TargetToStream)
{
	check(IsInGameThread());
	if (TargetToStream.IsNull())
	{
		return nullptr;
	}
	const TSharedPtr<FStreamableHandle> Handle = MakeShared<FStreamableHandle>();
	Handle->Path = TargetToStream;
	Loading.Add(Handle);
	return Handle;
}

void FStreamableManager::FinishLoads()
{
	Loaded.RemoveAll([](const TWeakPtr<FStreamableHandle>& Handle) { return !Handle.IsValid(); });
	const TArray<TSharedPtr<FStreamableHandle>> Due = MoveTemp(Loading);
	for (const TSharedPtr<FStreamableHandle>& Handle : Due)
	{
		Handle->Asset = Handle->Path.TryLoad();
		Handle->bLoading = false;
		Loaded.Emplace(Handle);
	}
}

void FStreamableManager::AddReferencedObjects(FReferenceCollector& Collector)
{
	for (const TWeakPtr<FStreamableHandle>& Weak : Loaded)
	{
		if (const TSharedPtr<FStreamableHandle> Handle = Weak.Pin())
		{
			Collector.AddReferencedObject(Handle->Asset);
		}
	}
}
