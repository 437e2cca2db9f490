#pragma once

#include "Templates/TypeHash.h"
#include "Templates/UnrealTemplate.h"

// [ALS AlsAnimationInstance.cpp]
template <typename T>
struct TObjectPtr
{
	// [unconfirmed]
	TObjectPtr() = default;
	TObjectPtr(TYPE_OF_NULLPTR) {}
	template <typename U>
		requires std::is_convertible_v<U*, T*>
	TObjectPtr(U* Object)
		: Pointer(Object)
	{
	}
	template <typename U>
		requires std::is_convertible_v<U*, T*>
	TObjectPtr(const TObjectPtr<U>& Other)
		: Pointer(Other.Get())
	{
	}

	// [CESIUM CesiumGlobeAnchorCustomization.cpp]
	T* Get() const { return Pointer; }
	// [unconfirmed]
	operator T*() const { return Pointer; }
	// [ALS AlsAnimationInstance.cpp]
	T* operator->() const { return Pointer; }
	// [unconfirmed]
	T& operator*() const { return *Pointer; }
	friend uint32 GetTypeHash(const TObjectPtr& Object) { return GetTypeHash(Object.Pointer); }

private:
	T* Pointer = nullptr;
};
