#pragma once

#include "Serialization/MemoryArchive.h"

// [ACL AnimBoneCompressionCodec_ACLBase.h]
class CORE_API FMemoryReader : public FMemoryArchive
{
public:
	// [unconfirmed]
	explicit FMemoryReader(const TArray<uint8>& InBytes, bool bIsPersistent = false);
	void Serialize(void* Data, int64 Num) override;

private:
	const TArray<uint8>& Bytes;
};
