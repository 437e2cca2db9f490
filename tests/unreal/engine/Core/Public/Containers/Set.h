#pragma once

#include "StandIn/HashTable.h"

// [KAWAII SKawaiiPhysicsPresetDiffWindow.cpp]
template <typename T>
class TSet : public StandIn::THashTable<T, T>
{
public:
	void Add(T Item, bool* bIsAlreadyInSetPtr = nullptr)
	{
		if (bIsAlreadyInSetPtr)
		{
			*bIsAlreadyInSetPtr = this->Contains(Item);
		}
		this->Put(MoveTemp(Item));
	}
	TArray<T> Array() const { return this->Elements; }
};
