#pragma once

#include "CoreMinimal.h"

struct COREUOBJECT_API FObjectAndNameAsStringProxyArchive : FArchive
{
	// [unconfirmed]
	FObjectAndNameAsStringProxyArchive(FArchive& InInnerArchive, bool bInLoadIfFindFails) : FArchive(InInnerArchive), InnerArchive(InInnerArchive) {}
	void Serialize(void* Value, int64 Length) override;
	FArchive& operator<<(FName& Value) override;
	FArchive& operator<<(UObject*& Value) override;

private:
	FArchive& InnerArchive;
};
