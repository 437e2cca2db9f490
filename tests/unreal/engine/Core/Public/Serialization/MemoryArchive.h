#pragma once

#include "Serialization/Archive.h"

class CORE_API FMemoryArchive : public FArchive
{
public:
	// [unconfirmed]
	using FArchive::operator<<;
	FArchive& operator<<(FName& Value) override;
	FArchive& operator<<(UObject*& Value) override;

protected:
	int64 Offset = 0;
};
