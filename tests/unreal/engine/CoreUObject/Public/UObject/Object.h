#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "UObject/UObjectGlobals.h"
#include "UObject/WeakObjectPtr.h"

class FAssetRegistryTagsContext;
class FDataValidationContext;
class FObjectPreSaveContext;
class FProperty;
class ITargetPlatform;
class UFunction;
class UWorld;

// [unconfirmed]
enum class EDataValidationResult : uint8
{
	Invalid,
	Valid,
	NotValidated
};

#if WITH_EDITOR && ENGINE_MINOR_VERSION >= 6
namespace UE::Cook
{
enum class ECookEvent : uint8;
struct FCookEventContext;
}
#endif

// [ALS AlsDebugUtility.cpp]
class COREUOBJECT_API UObject
{
public:
	// [unconfirmed]
	using ThisClass = UObject;

	UObject();
	explicit UObject(const FObjectInitializer& ObjectInitializer);
	UObject(const UObject&) = delete;
	virtual ~UObject();
	// [KAWAII AnimGraphNode_KawaiiPhysics.cpp]
	static UClass* StaticClass();
	// [unconfirmed]
	static void AddReferencedObjects(UObject* InThis, FReferenceCollector& Collector) {}

	// [KAWAII KawaiiPhysicsEditorLibrary.cpp]
	UClass* GetClass() const;
	bool IsA(const UClass* SomeBase) const;
	template <typename T>
	bool IsA() const
	{
		return IsA(T::StaticClass());
	}
	FName GetFName() const { return NamePrivate; }
	FString GetName() const { return NamePrivate.ToString(); }
	FString GetPathName() const;
	// [unconfirmed]
	uint32 GetUniqueID() const { return uint32(InternalIndex); }
	// [CESIUM CesiumGltfComponent.cpp]
	UObject* GetOuter() const { return OuterPrivate; }
	// [CESIUM CesiumIonServerManager.cpp]
	UPackage* GetPackage() const;
	// [VRM4U VrmCustomStencilNotification.cpp]
	template <typename T>
	T* GetTypedOuter() const
	{
		return !OuterPrivate || OuterPrivate->IsA<T>() ? static_cast<T*>(OuterPrivate) : OuterPrivate->GetTypedOuter<T>();
	}
	// [ACL ACLStatsDumpCommandlet.cpp]
	bool IsIn(const UObject* SomeOuter) const { return OuterPrivate && (OuterPrivate == SomeOuter || OuterPrivate->IsIn(SomeOuter)); }
	// [ALS AlsAnimationInstance.cpp]
	virtual UWorld* GetWorld() const { return OuterPrivate ? OuterPrivate->GetWorld() : nullptr; }
	// [VRM4U VrmConvertTexture.cpp]
	virtual bool Rename(const TCHAR* NewName = nullptr, UObject* NewOuter = nullptr, ERenameFlags Flags = REN_None);

	// [unconfirmed]
	EObjectFlags GetFlags() const { return ObjectFlags; }
	// [CESIUM GlobeAwareDefaultPawn.cpp]
	bool HasAnyFlags(EObjectFlags FlagsToCheck) const { return EnumHasAnyFlags(ObjectFlags, FlagsToCheck); }
	void SetFlags(EObjectFlags NewFlags) { ObjectFlags |= NewFlags; }
	// [CESIUM CesiumActors.cpp]
	void ClearFlags(EObjectFlags FlagsToClear) { ObjectFlags &= ~FlagsToClear; }
	// [KAWAII KawaiiPhysicsLibrary.cpp]
	bool IsTemplate() const
	{
		return HasAnyFlags(RF_ClassDefaultObject | RF_ArchetypeObject) || (OuterPrivate && OuterPrivate->IsTemplate());
	}
	// [CESIUM SampleHeightCallbackReceiver.h]
	void AddToRoot() { bRootedPrivate = true; }
	// [CESIUM CesiumTextureUtility.cpp]
	void RemoveFromRoot() { bRootedPrivate = false; }
	// [CESIUM CesiumLifetime.cpp]
	void MarkAsGarbage()
	{
		check(!bRootedPrivate);
		bGarbagePrivate = true;
	}
	// [API UObjectBaseUtility/MarkPackageDirty]
	bool MarkPackageDirty() const;

	// [CESIUM CesiumSunSky.cpp]
	UFunction* FindFunction(FName InName) const;
	// [unconfirmed]
	template <typename T>
	T* CreateDefaultSubobject(FName SubobjectName)
	{
		return NewObject<T>(this, SubobjectName, RF_DefaultSubObject);
	}

	// [CESIUM Cesium3DTileset.cpp]
	virtual void PostInitProperties() {}
	virtual void Serialize(FArchive& Ar);
	virtual void PostLoad();
	// [unconfirmed]
	void ConditionalPostLoad();
	virtual void PostDuplicate(bool bDuplicateForPIE) {}
	// [CESIUM CesiumGltfComponent.cpp]
	virtual void BeginDestroy();
	// [unconfirmed]
	virtual void FinishDestroy() {}
	// [ACL AnimationCompressionLibraryDatabase.h]
	virtual void PreSave(FObjectPreSaveContext SaveContext);

	// [unconfirmed]
	struct FAssetRegistryTag
	{
		enum ETagType
		{
			TT_Hidden,
			TT_Alphabetical
		};

		FName Name;
		FString Value;
		ETagType Type;

		FAssetRegistryTag(FName InName, const FString& InValue, ETagType InType)
			: Name(InName)
			, Value(InValue)
			, Type(InType)
		{
		}
	};
	// [API UGeometryCollectionCache/GetAssetRegistryTags]
	virtual void GetAssetRegistryTags(FAssetRegistryTagsContext Context) const;
	// [unconfirmed]
	static const FName& SourceFileTagName();

#if WITH_EDITOR
	// [CESIUM CesiumSubLevelComponent.cpp]
	virtual bool Modify(bool bAlwaysMarkDirty = true);
	virtual bool CanEditChange(const FProperty* InProperty) const { return true; }
	// [CESIUM CesiumFeaturesMetadataComponent.cpp]
	void PostEditChange();
	virtual void PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent);
	// [API UObject/IsDataValid]
	virtual EDataValidationResult IsDataValid(FDataValidationContext& Context) const { return EDataValidationResult::NotValidated; }
	// [API UObject/BeginCacheForCookedPlatformData]
	virtual void BeginCacheForCookedPlatformData(const ITargetPlatform* TargetPlatform) {}
	// [unconfirmed]
	virtual bool IsCachedCookedPlatformDataLoaded(const ITargetPlatform* TargetPlatform) { return true; }
	// [API UMaterial/ClearAllCachedCookedPlatformData]
	virtual void ClearAllCachedCookedPlatformData() {}
#if ENGINE_MINOR_VERSION >= 6
	// [API UObject/OnCookEvent]
	virtual void OnCookEvent(UE::Cook::ECookEvent CookEvent, UE::Cook::FCookEventContext& CookContext) {}
#endif
#else
	// [ALS AlsSkeletonUtility.cpp]
	bool Modify(bool bAlwaysMarkDirty = true) { return false; }
#endif

private:
	friend class StandIn::FObjectTable;
	friend bool IsValid(const UObject* Test);

	const UClass* ClassPrivate = nullptr;
	UObject* OuterPrivate = nullptr;
	FName NamePrivate;
	EObjectFlags ObjectFlags = RF_NoFlags;
	int32 InternalIndex = 0;
	bool bRootedPrivate = false;
	bool bGarbagePrivate = false;
};

// [ALS AlsSkeletonUtility.cpp]
inline bool IsValid(const UObject* Test)
{
	return Test && !Test->bGarbagePrivate;
}
// [unconfirmed]
inline FString GetPathNameSafe(const UObject* Object)
{
	return Object ? Object->GetPathName() : FString(TEXT("None"));
}
