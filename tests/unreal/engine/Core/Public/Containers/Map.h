#pragma once

#include "Containers/Set.h"
#include "Templates/Tuple.h"

// [ALS AlsAnimationInstance.cpp]
template <typename KeyType, typename ValueType>
class TMap : public StandIn::THashTable<KeyType, TPair<KeyType, ValueType>>
{
public:
	// [unconfirmed]
	using ElementType = TPair<KeyType, ValueType>;

	TMap() = default;
	TMap(std::initializer_list<ElementType> Pairs)
	{
		for (const ElementType& Pair : Pairs)
		{
			Add(Pair.Key, Pair.Value);
		}
	}

	// [VRM4U VrmSpringBone.cpp]
	ValueType& Add(KeyType Key, ValueType Value) { return this->Put(ElementType(MoveTemp(Key), MoveTemp(Value))).Value; }
	ValueType& Add(KeyType Key) { return Add(MoveTemp(Key), ValueType()); }
	ValueType* Find(const KeyType& Key)
	{
		ElementType* const Found = this->Lookup(Key);
		return Found ? &Found->Value : nullptr;
	}
	const ValueType* Find(const KeyType& Key) const { return const_cast<TMap*>(this)->Find(Key); }
	ValueType& FindOrAdd(const KeyType& Key)
	{
		ValueType* const Found = Find(Key);
		return Found ? *Found : Add(Key);
	}
	// [unconfirmed]
	ValueType FindRef(const KeyType& Key) const
	{
		const ValueType* const Found = Find(Key);
		return Found ? *Found : ValueType();
	}
	ValueType& FindChecked(const KeyType& Key)
	{
		ValueType* const Found = Find(Key);
		check(Found);
		return *Found;
	}
	const ValueType& FindChecked(const KeyType& Key) const { return const_cast<TMap*>(this)->FindChecked(Key); }
	// [CESIUM CesiumFeaturesMetadataViewer.cpp]
	ValueType& operator[](const KeyType& Key) { return FindChecked(Key); }
	const ValueType& operator[](const KeyType& Key) const { return FindChecked(Key); }

	// [unconfirmed]
	class TIterator
	{
	public:
		explicit TIterator(TMap& InMap)
			: Map(InMap)
		{
		}
		explicit operator bool() const { return Index < Map.Num(); }
		void operator++() { ++Index; }
		const KeyType& Key() const { return Map.Elements[Index].Key; }
		ValueType& Value() const { return Map.Elements[Index].Value; }
		void RemoveCurrent()
		{
			Map.Elements.RemoveAt(Index--);
			Map.Reindex();
		}

	private:
		TMap& Map;
		int32 Index = 0;
	};
	// [KAWAII KawaiiPhysicsSharedCollisionSubsystem.cpp]
	TIterator CreateIterator() { return TIterator(*this); }
};
