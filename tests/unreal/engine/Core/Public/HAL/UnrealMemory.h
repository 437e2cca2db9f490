#pragma once

#include "CoreTypes.h"

// [unconfirmed]
enum
{
	DEFAULT_ALIGNMENT = 0
};

// [KAWAII KawaiiPhysicsGoldenTest.cpp]
struct FMemory
{
	// [API FMemory/Malloc]
	static CORE_API void* Malloc(SIZE_T Count, uint32 Alignment = DEFAULT_ALIGNMENT);
	// [unconfirmed]
	static CORE_API void* Realloc(void* Original, SIZE_T Count, uint32 Alignment = DEFAULT_ALIGNMENT);
	// [API FMemory/Free]
	static CORE_API void Free(void* Original);
	// [KAWAII KawaiiPhysicsGoldenTest.cpp]
	static void* Memcpy(void* Dest, const void* Src, SIZE_T Count) { return Count ? __builtin_memcpy(Dest, Src, Count) : Dest; }
	// [VRM4U VrmMocopiReceiver.cpp]
	static void* Memmove(void* Dest, const void* Src, SIZE_T Count) { return Count ? __builtin_memmove(Dest, Src, Count) : Dest; }
	// [GLTF glTFRuntimeSoundWave.cpp]
	static void* Memzero(void* Dest, SIZE_T Count) { return Count ? __builtin_memset(Dest, 0, Count) : Dest; }
	// [unconfirmed]
	static int32 Memcmp(const void* Buf1, const void* Buf2, SIZE_T Count) { return Count ? __builtin_memcmp(Buf1, Buf2, Count) : 0; }
};
