#pragma once

#include "Misc/AssertionMacros.h"
#include "Templates/UnrealTemplate.h"

namespace StandIn
{
/** The engine's containers sort what pointers point at. */
template <typename T>
T& SortKey(T& Value)
{
	return Value;
}
template <typename T>
T& SortKey(T*& Value)
{
	return *Value;
}

/** The searches that arrays and views share. */
template <typename Derived, typename T>
class TSearchable
{
public:
	// [unconfirmed]
	bool IsEmpty() const { return Self().Num() == 0; }
	bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Self().Num(); }

	template <typename Predicate>
	int32 IndexOfByPredicate(Predicate Matches) const
	{
		for (int32 Index = 0; Index < Self().Num(); ++Index)
		{
			if (Matches(Self().GetData()[Index]))
			{
				return Index;
			}
		}
		return INDEX_NONE;
	}

	template <typename Key>
	int32 IndexOfByKey(const Key& Wanted) const
	{
		return IndexOfByPredicate([&Wanted](const T& Item) { return Item == Wanted; });
	}
	int32 Find(const T& Item) const { return IndexOfByKey(Item); }
	template <typename Key>
	bool Contains(const Key& Wanted) const
	{
		return IndexOfByKey(Wanted) != INDEX_NONE;
	}
	template <typename Predicate>
	bool ContainsByPredicate(Predicate Matches) const
	{
		return IndexOfByPredicate(Matches) != INDEX_NONE;
	}
	template <typename Predicate>
	auto* FindByPredicate(Predicate Matches) const
	{
		const int32 Index = IndexOfByPredicate(Matches);
		return Index == INDEX_NONE ? nullptr : Self().GetData() + Index;
	}
	template <typename Predicate>
	T* FindByPredicate(Predicate Matches)
	{
		return const_cast<T*>(static_cast<const TSearchable*>(this)->FindByPredicate(Matches));
	}

private:
	const Derived& Self() const { return static_cast<const Derived&>(*this); }
};

/** Fails, as the engine's does, when the array changes size under a ranged for. */
template <typename T>
struct TCheckedIterator
{
	T* At;
	const int32& Count;
	int32 FirstCount;

	T& operator*() const { return *At; }
	void operator++() { ++At; }
	bool operator!=(const TCheckedIterator& Other) const
	{
		check(Count == FirstCount);
		return At != Other.At;
	}
};
}
