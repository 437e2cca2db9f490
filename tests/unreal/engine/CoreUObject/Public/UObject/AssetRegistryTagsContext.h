#pragma once

#include "UObject/Object.h"

// [unconfirmed]
class FAssetRegistryTagsContext
{
public:
	void AddTag(UObject::FAssetRegistryTag Tag) { Tags.Add(MoveTemp(Tag)); }

private:
	TArray<UObject::FAssetRegistryTag> Tags;
};
