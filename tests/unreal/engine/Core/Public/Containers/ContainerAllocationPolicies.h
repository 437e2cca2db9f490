#pragma once

#include "HAL/UnrealMemory.h"

// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
enum class EAllowShrinking : uint8
{
	No,
	Yes
};

template <typename T, typename Allocator>
class TArray;

// [unconfirmed]
class FDefaultAllocator
{
	template <typename, typename>
	friend class TArray;

	template <typename T>
	struct TStorage
	{
		static constexpr int32 InlineCount = 0;
		T* Heap = nullptr;

		T* Get() const { return Heap; }
		void Resize(int32 /*Used*/, int32 Capacity)
		{
			Heap = static_cast<T*>(FMemory::Realloc(static_cast<void*>(Heap), Capacity * sizeof(T), alignof(T)));
		}
	};
};

// [GLTF glTFRuntimeParser.cpp]
template <uint32 Count>
class TInlineAllocator
{
	template <typename, typename>
	friend class TArray;

	template <typename T>
	struct TStorage
	{
		static constexpr int32 InlineCount = Count;
		T* Heap = nullptr;
		alignas(T) mutable uint8 Inline[Count * sizeof(T)];

		T* Get() const { return Heap ? Heap : reinterpret_cast<T*>(Inline); }
		void Resize(int32 Used, int32 Capacity)
		{
			void* const Old = Heap;
			void* const New = Capacity > InlineCount ? FMemory::Malloc(Capacity * sizeof(T), alignof(T)) : nullptr;
			if (Old || New)
			{
				FMemory::Memcpy(New ? New : Inline, Get(), Used * sizeof(T));
				FMemory::Free(Old);
				Heap = static_cast<T*>(New);
			}
		}
	};
};
