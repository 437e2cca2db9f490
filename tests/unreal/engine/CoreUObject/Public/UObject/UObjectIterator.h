#pragma once

#include "StandIn/Objects.h"
#include "UObject/Object.h"

// [KAWAII KawaiiPhysicsLibrary.cpp]
template <typename T>
class TObjectIterator
{
public:
	// [unconfirmed]
	TObjectIterator()
		: Objects(StandIn::ObjectsOfClass(T::StaticClass()))
	{
	}
	explicit operator bool() const { return Index < Objects.Num(); }
	void operator++() { ++Index; }
	T* operator*() const { return static_cast<T*>(Objects[Index]); }
	// [VRM4U VrmBPFunctionLibrary.cpp]
	T* operator->() const { return **this; }

private:
	TArray<UObject*> Objects;
	int32 Index = 0;
};
