#pragma once

#include "Serialization/Archive.h"

// [unconfirmed]
class CORE_API FMemoryArchive : public FArchive
{
public:
	using FArchive::operator<<;
	FArchive& operator<<(FName& Value) override;
	FArchive& operator<<(UObject*& Value) override;

protected:
	int64 Offset = 0;
};
