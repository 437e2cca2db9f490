#pragma once

#include "UObject/GCObject.h"

// [API TStrongObjectPtr]
template <typename T>
class TStrongObjectPtr
{
public:
	TStrongObjectPtr(TYPE_OF_NULLPTR = nullptr) {}
	explicit TStrongObjectPtr(T* InObject) { Reset(InObject); }
	T* Get() const { return Keeper ? Keeper->Object : nullptr; }
	T* operator->() const { return Get(); }
	// [unconfirmed]
	T& operator*() const { return *Get(); }
	// [API TStrongObjectPtr]
	bool IsValid() const { return Get() != nullptr; }
	// [unconfirmed]
	explicit operator bool() const { return IsValid(); }
	// [API TStrongObjectPtr]
	void Reset(T* InNewObject = nullptr) { Keeper = InNewObject ? TSharedPtr<FKeeper>(new FKeeper(InNewObject)) : nullptr; }

private:
	struct FKeeper final : FGCObject
	{
		T* Object;

		explicit FKeeper(T* InObject)
			: Object(InObject)
		{
		}
		void AddReferencedObjects(FReferenceCollector& Collector) override { StandIn::KeepEvenIfGarbage(Collector, Object); }
		FString GetReferencerName() const override { return TEXT("TStrongObjectPtr"); }
	};

	TSharedPtr<FKeeper> Keeper;
};
