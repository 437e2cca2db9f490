#pragma once

#include "UObject/Class.h"

// [ALS AlsAnimNotify_CameraShake.h]
template <typename T>
class TSubclassOf
{
public:
	// [unconfirmed]
	TSubclassOf() = default;
	TSubclassOf(UClass* From)
		: Class(From)
	{
	}
	template <typename U>
	TSubclassOf(const TSubclassOf<U>& Other)
		: Class(Other.Get())
	{
	}
	UClass* Get() const { return Class && Class->IsChildOf(T::StaticClass()) ? Class : nullptr; }
	UClass* operator*() const { return Get(); }
	UClass* operator->() const { return Get(); }
	operator UClass*() const { return Get(); }

private:
	UClass* Class = nullptr;
};
