#include "StandIn/Memory.h"

#include "HAL/UnrealMemory.h"
#include "Math/UnrealMathUtility.h"
#include "Misc/MemStack.h"
#include "StandIn/SharedCount.h"

#include <malloc.h>
#include <sanitizer/asan_interface.h>
#include <stdlib.h>

namespace StandIn
{
static int64 Live = 0;
static thread_local int64 Allocations = 0;
static constexpr SIZE_T MemStackSize = SIZE_T(16) << 20;

int64 LiveBytes()
{
	return __atomic_load_n(&Live, __ATOMIC_RELAXED);
}
int64 AllocationCount()
{
	return Allocations;
}

void FSharedCount::Retain(bool bStrong)
{
	__atomic_add_fetch(bStrong ? &Strong : &Weak, 1, __ATOMIC_RELAXED);
}
int32 FSharedCount::StrongCount() const
{
	return __atomic_load_n(&Strong, __ATOMIC_ACQUIRE);
}

void FSharedCount::Release(bool bStrong)
{
	if (bStrong)
	{
		if (__atomic_sub_fetch(&Strong, 1, __ATOMIC_ACQ_REL) > 0)
		{
			return;
		}
		Delete(Object);
	}
	if (__atomic_sub_fetch(&Weak, 1, __ATOMIC_ACQ_REL) == 0)
	{
		delete this;
	}
}

bool FSharedCount::RetainIfAlive()
{
	int32 Seen = StrongCount();
	while (Seen > 0 && !__atomic_compare_exchange_n(&Strong, &Seen, Seen + 1, true, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
	{
	}
	return Seen > 0;
}
}

void* FMemory::Malloc(SIZE_T Count, uint32 Alignment)
{
	void* Block = nullptr;
	verify(posix_memalign(&Block, FMath::Max(Alignment, 16U), Count) == 0);
	__atomic_add_fetch(&StandIn::Live, int64(malloc_usable_size(Block)), __ATOMIC_RELAXED);
	++StandIn::Allocations;
	return Block;
}

// The block always moves, so that a pointer kept across growth is caught.
void* FMemory::Realloc(void* Original, SIZE_T Count, uint32 Alignment)
{
	void* const Block = Count ? Malloc(Count, Alignment) : nullptr;
	if (Original && Block)
	{
		Memcpy(Block, Original, FMath::Min(Count, malloc_usable_size(Original)));
	}
	Free(Original);
	return Block;
}

void FMemory::Free(void* Original)
{
	if (Original)
	{
		__atomic_sub_fetch(&StandIn::Live, int64(malloc_usable_size(Original)), __ATOMIC_RELAXED);
		free(Original);
	}
}

FMemStack& FMemStack::Get()
{
	static thread_local FMemStack Stack;
	return Stack;
}

FMemStack::~FMemStack()
{
	free(Bytes);
}

void* FMemStack::Alloc(SIZE_T AllocSize, SIZE_T Alignment)
{
	checkf(Marks > 0, TEXT("The memory stack is used with no FMemMark open"));
	if (!Bytes)
	{
		Bytes = static_cast<uint8*>(aligned_alloc(64, StandIn::MemStackSize));
	}
	Alignment = FMath::Max<SIZE_T>(Alignment, 16);
	const SIZE_T Start = (Top + Alignment - 1) / Alignment * Alignment;
	Top = Start + AllocSize;
	check(Top <= StandIn::MemStackSize);
	ASAN_UNPOISON_MEMORY_REGION(Bytes + Start, AllocSize);
	return Bytes + Start;
}

FMemMark::FMemMark(FMemStack& InMem)
	: Stack(InMem)
	, Top(InMem.Top)
{
	++Stack.Marks;
}

FMemMark::~FMemMark()
{
	ASAN_POISON_MEMORY_REGION(Stack.Bytes + Top, Stack.Top - Top);
	Stack.Top = Top;
	--Stack.Marks;
}
