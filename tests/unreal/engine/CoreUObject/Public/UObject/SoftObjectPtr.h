#pragma once

#include "Templates/Casts.h"
#include "UObject/SoftObjectPath.h"

// [VRM4U AssetDefinition_VRM1License.h]
template <typename T>
class TSoftClassPtr
{
public:
	// [unconfirmed]
	TSoftClassPtr() = default;
	TSoftClassPtr(const UClass* From)
		: Path(From)
	{
	}
	UClass* Get() const { return Cast<UClass>(Path.ResolveObject()); }

private:
	FSoftObjectPath Path;
};
