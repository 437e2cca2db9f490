#pragma once

// [GLTF glTFRuntimeParser.cpp]
using uint8 = unsigned char;
using uint16 = unsigned short;
using uint32 = unsigned int;
using uint64 = unsigned long long;
using int8 = signed char;
using int16 = short;
using int32 = int;
using int64 = long long;
// [CESIUM CesiumBoundingVolumeComponent.cpp]
using SIZE_T = decltype(sizeof(0));
// [unconfirmed]
using UPTRINT = uint64;
// [ALS AlsMacros.h]
using ANSICHAR = char;
using TCHAR = char16_t;
// [unconfirmed]
using TYPE_OF_NULLPTR = decltype(nullptr);
// [GLTF glTFRuntimeFunctionLibrary.cpp]
enum UTF8CHAR : unsigned char
{
};

// [unconfirmed]
#define TEXT_PASTE(x) u##x
// [CESIUM CesiumFeaturesMetadataComponent.cpp]
#define TEXT(x) TEXT_PASTE(x)
#define FORCEINLINE inline __attribute__((always_inline))
// [unconfirmed]
#define DLLEXPORT __attribute__((visibility("default")))
#define DLLIMPORT __attribute__((visibility("default")))
// [ALS AlsMacros.h]
#define LIKELY(x) __builtin_expect(!!(x), 1)
// [ALS AlsMacros.cpp]
#define UNLIKELY(x) __builtin_expect(!!(x), 0)

#ifndef PLATFORM_WINDOWS
// [VRM4U VrmBPFunctionLibrary.cpp]
#define PLATFORM_WINDOWS 0
#endif
#ifndef PLATFORM_MAC
// [unconfirmed]
#define PLATFORM_MAC 0
#endif

// [CESIUM CesiumEditor.cpp]
#define THIRD_PARTY_INCLUDES_START \
	_Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"") _Pragma("GCC diagnostic ignored \"-Wundef\"")
#define THIRD_PARTY_INCLUDES_END _Pragma("GCC diagnostic pop")
