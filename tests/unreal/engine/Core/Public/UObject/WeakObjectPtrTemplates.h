#pragma once

#include "Templates/UnrealTemplate.h"

class UObject;
struct FWeakObjectPtr;

// [ALS AlsCharacter.h]
/** Usable once UObject/WeakObjectPtr.h is included. */
template <typename T, typename Base = FWeakObjectPtr>
struct TWeakObjectPtr
{
	// [unconfirmed]
	TWeakObjectPtr() = default;
	TWeakObjectPtr(TYPE_OF_NULLPTR) {}
	template <typename U>
		requires std::is_convertible_v<const U&, T*>
	TWeakObjectPtr(const U& Object)
		: Weak(static_cast<T*>(Object))
	{
	}
	template <typename U>
		requires std::is_convertible_v<U*, T*>
	TWeakObjectPtr(const TWeakObjectPtr<U, Base>& Other)
		: Weak(Other.Weak)
	{
	}

	// [CESIUM CesiumFeaturesMetadataViewer.cpp]
	T* Get() const { return static_cast<T*>(Weak.Get()); }
	T* operator->() const { return Get(); }
	// [unconfirmed]
	T& operator*() const { return *Get(); }
	// [ALS AlsCharacter.cpp]
	bool IsValid() const { return Weak.Get() != nullptr; }
	// [unconfirmed]
	bool IsStale() const { return Weak.IsStale(); }
	// [KAWAII SKawaiiPhysicsWindScopeWindow.cpp]
	void Reset() { Weak = Base(); }
	// [unconfirmed]
	template <typename U>
	bool operator==(const TWeakObjectPtr<U, Base>& Other) const
	{
		return Weak.Get() == Other.Weak.Get();
	}
	bool operator==(const T* Other) const { return Get() == Other; }
	friend uint32 GetTypeHash(const TWeakObjectPtr& Pointer) { return GetTypeHash(Pointer.Weak); }

private:
	template <typename, typename>
	friend struct TWeakObjectPtr;

	Base Weak;
};
