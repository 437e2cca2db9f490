#pragma once

#include "UObject/Object.h"

namespace StandIn
{
struct FReflection;
}

// [ALS AlsRootMotionSource_Mantling.h]
template <typename T>
struct TStructOpsTypeTraitsBase2
{
	// [unconfirmed]
	enum
	{
		WithCopy = true,
		WithNetSerializer = false,
		WithAddStructReferencedObjects = false
	};
};

template <typename T>
struct TStructOpsTypeTraits : TStructOpsTypeTraitsBase2<T>
{
};

class COREUOBJECT_API UStruct : public UObject
{
public:
	// [KAWAII AnimGraphNode_KawaiiPhysics.cpp]
	bool IsChildOf(const UStruct* SomeBase) const { return this == SomeBase || (SuperStruct && SuperStruct->IsChildOf(SomeBase)); }
	// [KAWAII SKawaiiPhysicsWindScopeEditPanel.cpp]
	FProperty* FindPropertyByName(FName InName) const;
	// [unconfirmed]
	void SerializeBin(FArchive& Ar, void* Data) const;

private:
	friend struct StandIn::FReflection;

	UStruct* SuperStruct = nullptr;
	TArray<FProperty*> Properties;
};

// [ALS AlsRootMotionSource_Mantling.cpp]
class COREUOBJECT_API UScriptStruct : public UStruct
{
	STANDIN_CLASS_BODY(UScriptStruct, UStruct, )
	UScriptStruct() = default;

private:
	friend struct StandIn::FReflection;
	friend class FReferenceCollector;

	void (*AddStructReferences)(void* Instance, FReferenceCollector& Collector) = nullptr;
};

// [CESIUM CesiumCustomization.cpp]
class COREUOBJECT_API UFunction : public UStruct
{
	STANDIN_CLASS_BODY(UFunction, UStruct, )
	UFunction() = default;
};

// [KAWAII KawaiiPhysicsEditorScriptingTest.cpp]
class COREUOBJECT_API UClass : public UStruct
{
	STANDIN_CLASS_BODY(UClass, UStruct, )
	UClass() = default;

	UObject* GetDefaultObject() const;
	template <typename T>
	T* GetDefaultObject() const
	{
		return static_cast<T*>(GetDefaultObject());
	}
	UFunction* FindFunctionByName(FName InName) const;

private:
	friend struct StandIn::FReflection;
	friend class StandIn::FObjectTable;

	SIZE_T Size = 0;
	uint32 Alignment = 0;
	bool bAbstract = false;
	UObject* (*Construct)(void* Memory, const FObjectInitializer& Initializer) = nullptr;
	void (*AddReferences)(UObject* Object, FReferenceCollector& Collector) = nullptr;
	TArray<UFunction*> Functions;
	mutable UObject* DefaultObject = nullptr;
};
