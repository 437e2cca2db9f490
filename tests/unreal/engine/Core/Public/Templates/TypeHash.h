#pragma once

#include "CoreTypes.h"

#include <type_traits>

// [CESIUM CesiumBoundingVolumeComponent.cpp]
template <typename T>
	requires std::is_integral_v<T> || std::is_enum_v<T>
uint32 GetTypeHash(T Value)
{
	return uint32(uint64(Value) * 0x9E3779B97F4A7C15ULL >> 32);
}

template <typename T>
uint32 GetTypeHash(T* Pointer)
{
	return GetTypeHash(reinterpret_cast<UPTRINT>(Pointer));
}
