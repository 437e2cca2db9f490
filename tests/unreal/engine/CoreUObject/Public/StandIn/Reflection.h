#pragma once

#include "Misc/FrameRate.h"
#include "Misc/Guid.h"
#include "Templates/SubclassOf.h"
#include "UObject/ScriptMacros.h"

// What the header tool's output is written in.
namespace StandIn
{
struct FPropertyInfo
{
	const char* Name;
	bool bTransient;
	bool bEditorOnly;
	void (*Serialize)(FArchive& Ar, void* Container);
};

struct FClassInfo
{
	const char* Name;
	UClass* Super;
	SIZE_T Size;
	uint32 Alignment;
	bool bAbstract;
	UObject* (*Construct)(void* Memory, const FObjectInitializer& Initializer);
	void (*AddReferences)(UObject* Object, FReferenceCollector& Collector);
};

struct COREUOBJECT_API FReflection
{
	static UClass* MakeClass(
		const FClassInfo& Info, std::initializer_list<FPropertyInfo> Properties, std::initializer_list<const char*> Functions);
	static UScriptStruct* MakeStruct(
		const char* Name, void (*AddReferences)(void*, FReferenceCollector&), std::initializer_list<FPropertyInfo> Properties);
	static void SerializeStruct(FArchive& Ar, const UScriptStruct* Struct, void* Instance);
	static void AddProperties(UStruct& Owner, std::initializer_list<FPropertyInfo> Properties);
};

template <typename T, typename... Candidates>
inline constexpr bool IsAnyOf = (std::is_same_v<T, Candidates> || ...);
template <typename T, template <typename...> typename Template>
inline constexpr bool IsInstanceOf = false;
template <typename... Types, template <typename...> typename Template>
inline constexpr bool IsInstanceOf<Template<Types...>, Template> = true;

template <typename T>
void SerializeValue(FArchive& Ar, T& Value);

template <typename T>
T* SerializeReference(FArchive& Ar, T* Object)
{
	// A property may point to a class that is only declared. UObject is always the first base.
	UObject* Reference = reinterpret_cast<UObject*>(const_cast<std::remove_const_t<T>*>(Object));
	Ar << Reference;
	return reinterpret_cast<T*>(Reference);
}

template <typename T>
void SerializeArray(FArchive& Ar, TArray<T>& Items)
{
	if constexpr (std::is_arithmetic_v<T>)
	{
		Ar << Items;
	}
	else
	{
		int32 Count = Items.Num();
		Ar << Count;
		if (Ar.IsLoading())
		{
			Items.Reset();
			Items.SetNum(Count);
		}
		for (T& Item : Items)
		{
			SerializeValue(Ar, Item);
		}
	}
}

template <typename KeyType, typename ValueType>
void SerializeMap(FArchive& Ar, TMap<KeyType, ValueType>& Map)
{
	if (!Ar.IsLoading())
	{
		int32 Count = Map.Num();
		Ar << Count;
		for (TPair<KeyType, ValueType>& Pair : Map)
		{
			SerializeValue(Ar, Pair);
		}
		return;
	}
	TArray<TPair<KeyType, ValueType>> Pairs;
	SerializeArray(Ar, Pairs);
	Map.Reset();
	for (TPair<KeyType, ValueType>& Pair : Pairs)
	{
		Map.Add(Pair.Key, MoveTemp(Pair.Value));
	}
}

/** One walk serves saving, loading, duplication and garbage collection. */
template <typename T>
void SerializeValue(FArchive& Ar, T& Value)
{
	if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || IsAnyOf<T, FString, FName>)
	{
		Ar << Value;
	}
	else if constexpr (IsAnyOf<T, FVector, FVector3f, FQuat, FRotator, FTransform, FGuid, FFrameRate, FLinearColor> ||
		IsInstanceOf<T, TEnumAsByte>)
	{
		Ar.Serialize(&Value, sizeof(T));
	}
	else if constexpr (IsAnyOf<T, FText, FSoftObjectPath>)
	{
		FString Text = Value.ToString();
		Ar << Text;
		if constexpr (std::is_same_v<T, FText>)
		{
			Value = FText::FromString(Text);
		}
		else
		{
			Value = FSoftObjectPath(Text);
		}
	}
	else if constexpr (std::is_pointer_v<T>)
	{
		Value = SerializeReference(Ar, Value);
	}
	else if constexpr (IsInstanceOf<T, TObjectPtr> || IsInstanceOf<T, TSubclassOf>)
	{
		Value = SerializeReference(Ar, Value.Get());
	}
	else if constexpr (IsInstanceOf<T, TWeakObjectPtr>)
	{
		if (!Ar.IsObjectReferenceCollector())
		{
			Value = SerializeReference(Ar, Value.Get());
		}
	}
	else if constexpr (IsInstanceOf<T, TArray>)
	{
		SerializeArray(Ar, Value);
	}
	else if constexpr (IsInstanceOf<T, TMap>)
	{
		SerializeMap(Ar, Value);
	}
	else if constexpr (IsInstanceOf<T, TPair>)
	{
		SerializeValue(Ar, Value.Key);
		SerializeValue(Ar, Value.Value);
	}
	else if constexpr (requires { T::StaticStruct(); })
	{
		FReflection::SerializeStruct(Ar, T::StaticStruct(), &Value);
	}
	else
	{
		static_assert(requires { &T::Broadcast; } && !IsInstanceOf<T, TMulticastDelegate>, "A UPROPERTY must have a reflected type");
	}
}

/** For a class that declares no constructor, and so has those of its base. */
template <typename T>
UObject* ConstructInherited(void* Memory, const FObjectInitializer& Initializer)
{
	if constexpr (std::is_default_constructible_v<T>)
	{
		return new (Memory) T;
	}
	else
	{
		return new (Memory) T(Initializer);
	}
}

template <typename Base>
void SerializeBase(FArchive& Ar, Base& Value)
{
	if constexpr (requires { Base::StaticStruct(); })
	{
		Base::StaticStruct()->SerializeBin(Ar, &Value);
	}
}

/** Also instantiates what the engine does for every USTRUCT: its default constructor and, unless opted out of, its assignment. */
template <typename T>
auto StructReferencesOf() -> void (*)(void*, FReferenceCollector&)
{
	static_assert(std::is_default_constructible_v<T>, "A USTRUCT needs a default constructor");
	if constexpr (bool(TStructOpsTypeTraits<T>::WithCopy))
	{
		[[maybe_unused]] const auto Copy = [](T& To, const T& From) { To = From; };
	}
	if constexpr (bool(TStructOpsTypeTraits<T>::WithAddStructReferencedObjects))
	{
		return [](void* Instance, FReferenceCollector& Collector) { static_cast<T*>(Instance)->AddStructReferencedObjects(Collector); };
	}
	else
	{
		return nullptr;
	}
}
}
