#pragma once

#include "Templates/Casts.h"
#include "UObject/SoftObjectPath.h"

template <typename T>
struct TSoftObjectPtr
{
	// [unconfirmed]
	TSoftObjectPtr() = default;
	TSoftObjectPtr(T* Object) : Path(Object) {}
	explicit TSoftObjectPtr(FSoftObjectPath ObjectPath) : Path(MoveTemp(ObjectPath)) {}
	T* Get() const { return Cast<T>(Path.ResolveObject()); }
	T* LoadSynchronous() const { return Cast<T>(Path.TryLoad()); }
	bool IsNull() const { return Path.IsNull(); }
	const FSoftObjectPath& ToSoftObjectPath() const { return Path; }
	FString ToString() const { return Path.ToString(); }

private:
	FSoftObjectPath Path;
};

template <typename T>
class TSoftClassPtr
{
public:
	// [unconfirmed]
	TSoftClassPtr() = default;
	TSoftClassPtr(const UClass* From) : Path(From) {}
	UClass* Get() const { return Cast<UClass>(Path.ResolveObject()); }

private:
	FSoftObjectPath Path;
};
