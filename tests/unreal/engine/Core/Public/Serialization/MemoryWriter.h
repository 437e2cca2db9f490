#pragma once

#include "Serialization/MemoryArchive.h"

// [ACL AnimBoneCompressionCodec_ACLBase.h]
class CORE_API FMemoryWriter : public FMemoryArchive
{
public:
	// [unconfirmed]
	explicit FMemoryWriter(TArray<uint8>& InBytes, bool bIsPersistent = false);
	void Serialize(void* Data, int64 Num) override;

private:
	TArray<uint8>& Bytes;
};
