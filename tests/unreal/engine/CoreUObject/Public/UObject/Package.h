#pragma once

#include "UObject/Object.h"

// [API UPackage]
class COREUOBJECT_API UPackage : public UObject
{
	STANDIN_CLASS_BODY(UPackage, UObject, )
	UPackage() = default;

	DECLARE_MULTICAST_DELEGATE_TwoParams(FOnPackageMarkedDirty, UPackage*, bool);
	static FOnPackageMarkedDirty PackageMarkedDirtyEvent;

	bool IsDirty() const { return bDirty; }
	void SetDirtyFlag(bool bIsDirty) { bDirty = bIsDirty && this != GetTransientPackage(); }

	void SetPackageFlags(uint32 NewFlags) { PackageFlags |= NewFlags; }
	bool HasAnyPackageFlags(uint32 FlagsToCheck) const { return (PackageFlags & FlagsToCheck) != 0; }

private:
	uint32 PackageFlags = 0;
	bool bDirty = false;
};
