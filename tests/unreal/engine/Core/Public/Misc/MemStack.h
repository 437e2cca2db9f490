#pragma once

#include "Containers/Array.h"

// [ACL ACLDecompressionImpl.h]
/** One a thread. Under AddressSanitizer, memory is poisoned when its mark is popped. */
class CORE_API FMemStack
{
public:
	// [API UContextualAnimUtilities/ExtractLocalSpacePose]
	static FMemStack& Get();
	// [unconfirmed]
	void* Alloc(SIZE_T AllocSize, SIZE_T Alignment);
	~FMemStack();

private:
	friend class FMemMark;

	uint8* Bytes = nullptr;
	SIZE_T Top = 0;
	int32 Marks = 0;
};

// [API UContextualAnimUtilities/ExtractLocalSpacePose]
class CORE_API FMemMark
{
public:
	explicit FMemMark(FMemStack& InMem);
	~FMemMark();
	UE_NONCOPYABLE(FMemMark)

private:
	FMemStack& Stack;
	SIZE_T Top;
};

// [unconfirmed]
template <uint32 Alignment = DEFAULT_ALIGNMENT>
class TMemStackAllocator
{
	template <typename, typename>
	friend class TArray;

	template <typename T>
	struct TStorage
	{
		static constexpr int32 InlineCount = 0;
		T* Heap = nullptr;

		T* Get() const { return Heap; }
		void Resize(int32 Used, int32 Capacity)
		{
			Heap = Capacity
				? static_cast<T*>(FMemory::Memcpy(FMemStack::Get().Alloc(Capacity * sizeof(T), alignof(T)), Heap, Used * sizeof(T)))
				: nullptr;
		}
	};
};
