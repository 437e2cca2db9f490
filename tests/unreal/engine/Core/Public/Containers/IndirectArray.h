#pragma once

#include "Containers/Array.h"
#include "Templates/UniquePtr.h"

// [CESIUM CesiumGaussianSplatSubsystem.cpp]
template <typename T>
class TIndirectArray
{
public:
	// [unconfirmed]
	int32 Num() const { return Items.Num(); }
	int32 Add(T* Item) { return Items.Emplace(Item); }
	void Empty() { Items.Empty(); }
	bool IsValidIndex(int32 Index) const { return Items.IsValidIndex(Index); }
	// [CESIUM CesiumTestHelpers.cpp]
	T& operator[](int32 Index) { return *Items[Index]; }
	const T& operator[](int32 Index) const { return *Items[Index]; }

private:
	TArray<TUniquePtr<T>> Items;
};
