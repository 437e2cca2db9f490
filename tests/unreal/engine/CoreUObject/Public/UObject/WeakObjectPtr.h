#pragma once

#include "CoreTypes.h"
#include "UObject/WeakObjectPtrTemplates.h"

// [VRM4U VrmAsyncLoadAction.h]
struct FWeakObjectPtr
{
	// [unconfirmed]
	FWeakObjectPtr() = default;
	COREUOBJECT_API FWeakObjectPtr(const UObject* Object);
	COREUOBJECT_API UObject* Get() const;
	bool IsStale() const { return Index != 0 && !Get(); }
	friend uint32 GetTypeHash(const FWeakObjectPtr& Weak) { return uint32(Weak.Index); }

private:
	int32 Index = 0;
};
