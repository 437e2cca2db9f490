#pragma once

#include "Containers/Array.h"
#include "Templates/Tuple.h"
#include "Templates/TypeHash.h"

namespace StandIn
{
/** What TSet and TMap share: elements in the order of their arrival, and an open-addressed index over them. */
template <typename KeyType, typename Element>
class THashTable
{
public:
	// [unconfirmed]
	int32 Num() const { return Elements.Num(); }
	bool IsEmpty() const { return Elements.IsEmpty(); }
	bool Contains(const KeyType& Key) const { return Lookup(Key) != nullptr; }
	void Reserve(int32 Number) { Elements.Reserve(Number); }
	void Reset()
	{
		Elements.Reset();
		Reindex();
	}
	void Empty()
	{
		Elements.Empty();
		Slots.Empty();
	}
	int32 Remove(const KeyType& Key)
	{
		const Element* const Found = Lookup(Key);
		if (!Found)
		{
			return 0;
		}
		Elements.RemoveAt(int32(Found - Elements.GetData()));
		Reindex();
		return 1;
	}
	auto begin() { return Elements.begin(); }
	auto end() { return Elements.end(); }
	auto begin() const { return Elements.begin(); }
	auto end() const { return Elements.end(); }

protected:
	Element* Lookup(const KeyType& Key) const
	{
		const int32 Index = Slots.IsEmpty() ? INDEX_NONE : Slots[SlotOf(Key)];
		return Index == INDEX_NONE ? nullptr : const_cast<Element*>(&Elements[Index]);
	}

	Element& Put(Element&& Item)
	{
		if (Element* const Found = Lookup(KeyOf(Item)))
		{
			return *Found = MoveTemp(Item);
		}
		const int32 Index = Elements.Add(MoveTemp(Item));
		if (Elements.Num() * 2 > Slots.Num())
		{
			Reindex();
		}
		else
		{
			Slots[SlotOf(KeyOf(Elements[Index]))] = Index;
		}
		return Elements[Index];
	}

	void Reindex()
	{
		Slots.Init(INDEX_NONE, Slots.Num() >= Elements.Num() * 2 ? Slots.Num() : Elements.Num() * 4);
		for (int32 Index = 0; Index < Elements.Num(); ++Index)
		{
			Slots[SlotOf(KeyOf(Elements[Index]))] = Index;
		}
	}

	TArray<Element> Elements;

private:
	static const KeyType& KeyOf(const Element& Item)
	{
		if constexpr (std::is_same_v<KeyType, Element>)
		{
			return Item;
		}
		else
		{
			return Item.Key;
		}
	}

	int32 SlotOf(const KeyType& Key) const
	{
		int32 Slot = int32(GetTypeHash(Key) % uint32(Slots.Num()));
		while (Slots[Slot] != INDEX_NONE && !(KeyOf(Elements[Slots[Slot]]) == Key))
		{
			Slot = (Slot + 1) % Slots.Num();
		}
		return Slot;
	}

	TArray<int32> Slots;
};
}
