#pragma once

#include "UObject/GCObject.h"

template <typename T>
class TStrongObjectPtr
{
public:
	// [unconfirmed]
	TStrongObjectPtr(TYPE_OF_NULLPTR = nullptr) {}
	explicit TStrongObjectPtr(T* InObject) { Reset(InObject); }
	T* Get() const { return Keeper ? Keeper->Object : nullptr; }
	T* operator->() const { return Get(); }
	T& operator*() const { return *Get(); }
	bool IsValid() const { return Get() != nullptr; }
	explicit operator bool() const { return IsValid(); }
	void Reset(T* InNewObject = nullptr) { Keeper = InNewObject ? TSharedPtr<FKeeper>(new FKeeper(InNewObject)) : nullptr; }

private:
	struct FKeeper final : FGCObject
	{
		T* Object;

		explicit FKeeper(T* InObject) : Object(InObject) {}
		void AddReferencedObjects(FReferenceCollector& Collector) override { StandIn::KeepEvenIfGarbage(Collector, Object); }
		FString GetReferencerName() const override { return TEXT("TStrongObjectPtr"); }
	};

	TSharedPtr<FKeeper> Keeper;
};
