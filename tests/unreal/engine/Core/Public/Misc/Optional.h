#pragma once

#include "Containers/Array.h"

// [KAWAII KawaiiPhysicsExternalForce_ProceduralWind.h]
template <typename T>
struct TOptional
{
	// [unconfirmed]
	TOptional() = default;
	TOptional(const T& InValue) { Emplace(InValue); }
	TOptional(T&& InValue) { Emplace(MoveTemp(InValue)); }
	// [CESIUM CesiumEllipsoid.cpp]
	template <typename... Types>
	T& Emplace(Types&&... Arguments)
	{
		Reset();
		return Held.Emplace_GetRef(Forward<Types>(Arguments)...);
	}
	// [KAWAII KawaiiPhysicsExternalForce_ProceduralWind.cpp]
	void Reset() { Held.Reset(); }
	bool IsSet() const { return !Held.IsEmpty(); }
	// [unconfirmed]
	explicit operator bool() const { return IsSet(); }
	// [KAWAII KawaiiPhysicsExternalForce_ProceduralWind.cpp]
	T& GetValue() { return Held[0]; }
	const T& GetValue() const { return Held[0]; }
	// [CESIUM CesiumMetadataValue.cpp]
	const T& Get(const T& DefaultValue) const { return IsSet() ? GetValue() : DefaultValue; }
	// [unconfirmed]
	T& operator*() { return GetValue(); }
	const T& operator*() const { return GetValue(); }
	T* operator->() { return &GetValue(); }
	const T* operator->() const { return &GetValue(); }

private:
	TArray<T, TInlineAllocator<1>> Held;
};
