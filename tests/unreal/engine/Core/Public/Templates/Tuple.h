#pragma once

// [KAWAII KawaiiPhysicsSharedCollisionSubsystem.h]
template <typename KeyType, typename ValueType>
struct TPair
{
	// [unconfirmed]
	KeyType Key;
	ValueType Value;

	TPair()
		: Key()
		, Value()
	{
	}
	template <typename K = KeyType, typename V = ValueType>
	TPair(K&& InKey, V&& InValue)
		: Key(static_cast<K&&>(InKey))
		, Value(static_cast<V&&>(InValue))
	{
	}
	bool operator==(const TPair& Other) const { return Key == Other.Key && Value == Other.Value; }
};
