#pragma once

#include "UObject/Object.h"

class FAssetRegistryTagsContext
{
public:
	// [unconfirmed]
	void AddTag(UObject::FAssetRegistryTag Tag) { Tags.Add(MoveTemp(Tag)); }

private:
	TArray<UObject::FAssetRegistryTag> Tags;
};
