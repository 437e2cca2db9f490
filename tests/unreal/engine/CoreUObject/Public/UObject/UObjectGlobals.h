#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "UObject/ObjectPtr.h"

struct FPropertyChangedEvent;

namespace StandIn
{
class FObjectTable;

COREUOBJECT_API UObject* ConstructObject(const UClass* Class, UObject* Outer, FName Name, EObjectFlags Flags);
COREUOBJECT_API void KeepEvenIfGarbage(FReferenceCollector& Collector, const UObject* Object);
}

// [VRM4U VRM4UImporterFactory.cpp]
#define GARBAGE_COLLECTION_KEEPFLAGS (GIsEditor ? RF_Standalone : RF_NoFlags)
COREUOBJECT_API void CollectGarbage(EObjectFlags KeepFlags, bool bPerformFullPurge = true);
COREUOBJECT_API UPackage* GetTransientPackage();
// [unconfirmed]
COREUOBJECT_API UObject* GetTransientPackageAsObject();
// [KAWAII AnimGraphNode_KawaiiPhysics.cpp]
COREUOBJECT_API UPackage* CreatePackage(const TCHAR* PackageName);
// [CESIUM CesiumTextureUtility.cpp]
COREUOBJECT_API FName MakeUniqueObjectName(UObject* Outer, const UClass* Class, FName BaseName = NAME_None);
// [unconfirmed]
COREUOBJECT_API UObject* StaticFindObject(UClass* Class, UObject* InOuter, const TCHAR* Name);
// [CESIUM CesiumGaussianSplatSubsystem.cpp]
/** Nothing is on disk here: loading finds what is in memory. */
COREUOBJECT_API UObject* StaticLoadObject(
	UClass* Class, UObject* InOuter, const TCHAR* Name, const TCHAR* Filename = nullptr, uint32 LoadFlags = LOAD_None);
// [VRM4U LoaderBPFunctionLibrary.cpp]
COREUOBJECT_API UObject* StaticDuplicateObject(const UObject* SourceObject, UObject* DestOuter, const FName DestName = NAME_None);

template <typename T>
T* NewObject(UObject* Outer, const UClass* Class, FName Name = NAME_None, EObjectFlags Flags = RF_NoFlags)
{
	return static_cast<T*>(StandIn::ConstructObject(Class, Outer, Name, Flags));
}
template <typename T>
T* NewObject(UObject* Outer, FName Name, EObjectFlags Flags = RF_NoFlags)
{
	return NewObject<T>(Outer, T::StaticClass(), Name, Flags);
}
template <typename T>
T* NewObject(UObject* Outer = GetTransientPackageAsObject())
{
	return NewObject<T>(Outer, T::StaticClass());
}
template <typename T>
T* FindObject(UObject* Outer, const TCHAR* Name)
{
	return static_cast<T*>(StaticFindObject(T::StaticClass(), Outer, Name));
}
// [KAWAII KawaiiPhysicsEditMode.cpp]
template <typename T>
T* LoadObject(UObject* Outer, const TCHAR* Name, const TCHAR* Filename = nullptr, uint32 LoadFlags = LOAD_None)
{
	return static_cast<T*>(StaticLoadObject(T::StaticClass(), Outer, Name, Filename, LoadFlags));
}
// [VRM4U VrmBPFunctionLibrary.cpp]
template <typename T>
T* DuplicateObject(const T* SourceObject, UObject* Outer, const FName Name = NAME_None)
{
	return static_cast<T*>(StaticDuplicateObject(SourceObject, Outer, Name));
}
template <typename T>
T* GetMutableDefault()
{
	return static_cast<T*>(T::StaticClass()->GetDefaultObject());
}

// [ALS AlsCharacter.h]
class FObjectInitializer
{
public:
	static COREUOBJECT_API FObjectInitializer& Get();

private:
	friend class StandIn::FObjectTable;
	friend class UObject;

	const UClass* Class = nullptr;
	UObject* Outer = nullptr;
	FName Name;
	EObjectFlags Flags = RF_NoFlags;
	int32 Index = 0;
};

// [ALS AlsRootMotionSource_Mantling.cpp]
class FReferenceCollector
{
public:
	// [unconfirmed]
	virtual ~FReferenceCollector() = default;
	// [ALS AlsRootMotionSource_Mantling.cpp]
	template <typename T>
	void AddReferencedObject(TObjectPtr<T>& Object, const UObject* ReferencingObject = nullptr)
	{
		UObject* Reference = const_cast<std::remove_const_t<T>*>(Object.Get());
		HandleObjectReference(Reference);
		Object = static_cast<T*>(Reference);
	}
	// [GLTF glTFRuntimeParser.cpp]
	template <typename T>
	void AddReferencedObjects(TArray<TObjectPtr<T>>& ObjectArray, const UObject* ReferencingObject = nullptr)
	{
		for (TObjectPtr<T>& Object : ObjectArray)
		{
			AddReferencedObject(Object);
		}
	}
	// [unconfirmed]
	COREUOBJECT_API void AddPropertyReferencesWithStructARO(
		const UScriptStruct* Struct, void* Instance, const UObject* ReferencingObject = nullptr);

private:
	friend class FReferenceCollectorArchive;

	virtual void HandleObjectReference(UObject*& Object) = 0;
};

// [API FCoreUObjectDelegates]
struct FCoreUObjectDelegates
{
#if WITH_EDITOR
	// [unconfirmed]
	DECLARE_MULTICAST_DELEGATE_TwoParams(FOnObjectPropertyChanged, UObject*, FPropertyChangedEvent&);
	static COREUOBJECT_API FOnObjectPropertyChanged OnObjectPropertyChanged;
#endif
};
