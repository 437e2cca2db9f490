#pragma once

#include "CoreTypes.h"

namespace StandIn
{
/** The counts behind TSharedPtr and TWeakPtr. The strong references together hold one weak reference. */
class CORE_API FSharedCount
{
public:
	FSharedCount(void* InObject, void (*InDelete)(void*))
		: Object(InObject)
		, Delete(InDelete)
	{
	}
	void Retain(bool bStrong);
	void Release(bool bStrong);
	bool RetainIfAlive();
	int32 StrongCount() const;

private:
	void* Object;
	void (*Delete)(void*);
	int32 Strong = 1;
	int32 Weak = 1;
};

/** Owns one strong or weak reference. */
template <bool bStrong>
struct TCountHandle
{
	FSharedCount* Count = nullptr;

	TCountHandle() = default;
	explicit TCountHandle(FSharedCount* Shared)
		: Count(Shared)
	{
		if (Count)
		{
			Count->Retain(bStrong);
		}
	}
	TCountHandle(const TCountHandle& Other)
		: TCountHandle(Other.Count)
	{
	}
	TCountHandle(TCountHandle&& Other)
		: Count(Other.Count)
	{
		Other.Count = nullptr;
	}
	~TCountHandle()
	{
		if (Count)
		{
			Count->Release(bStrong);
		}
	}
	TCountHandle& operator=(TCountHandle Other)
	{
		FSharedCount* const Old = Count;
		Count = Other.Count;
		Other.Count = Old;
		return *this;
	}
};
}
