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
enum class EDataValidationResult : uint8 { Invalid, Valid, NotValidated };

#if WITH_EDITOR && ENGINE_MINOR_VERSION >= 6
namespace UE::Cook
{
enum class ECookEvent : uint8;
struct FCookEventContext;
}
#endif

class COREUOBJECT_API UObject
{
public:
	// [unconfirmed]
	using ThisClass = UObject;

	UObject();
	explicit UObject(const FObjectInitializer& ObjectInitializer);
	UObject(const UObject&) = delete;
	virtual ~UObject();
	static UClass* StaticClass();
	static void AddReferencedObjects(UObject* InThis, FReferenceCollector& Collector) {}

	UClass* GetClass() const;
	bool IsA(const UClass* SomeBase) const;
	template <typename T>
	bool IsA() const { return IsA(T::StaticClass()); }
	FName GetFName() const { return NamePrivate; }
	FString GetName() const { return NamePrivate.ToString(); }
	FString GetPathName() const;
	uint32 GetUniqueID() const { return uint32(InternalIndex); }
	UObject* GetOuter() const { return OuterPrivate; }
	UPackage* GetPackage() const;
	template <typename T>
	T* GetTypedOuter() const { return !OuterPrivate || OuterPrivate->IsA<T>() ? static_cast<T*>(OuterPrivate) : OuterPrivate->GetTypedOuter<T>(); }
	bool IsIn(const UObject* SomeOuter) const { return OuterPrivate && (OuterPrivate == SomeOuter || OuterPrivate->IsIn(SomeOuter)); }
	virtual UWorld* GetWorld() const { return OuterPrivate ? OuterPrivate->GetWorld() : nullptr; }
	virtual bool Rename(const TCHAR* NewName = nullptr, UObject* NewOuter = nullptr, ERenameFlags Flags = REN_None);

	EObjectFlags GetFlags() const { return ObjectFlags; }
	bool HasAnyFlags(EObjectFlags FlagsToCheck) const { return EnumHasAnyFlags(ObjectFlags, FlagsToCheck); }
	void SetFlags(EObjectFlags NewFlags) { ObjectFlags |= NewFlags; }
	void ClearFlags(EObjectFlags FlagsToClear) { ObjectFlags &= ~FlagsToClear; }
	bool IsTemplate() const { return HasAnyFlags(RF_ClassDefaultObject | RF_ArchetypeObject) || (OuterPrivate && OuterPrivate->IsTemplate()); }
	void AddToRoot() { bRootedPrivate = true; }
	void RemoveFromRoot() { bRootedPrivate = false; }
	void MarkAsGarbage() { check(!bRootedPrivate); bGarbagePrivate = true; }
	bool MarkPackageDirty() const;

	UFunction* FindFunction(FName InName) const;
	template <typename T>
	T* CreateDefaultSubobject(FName SubobjectName) { return NewObject<T>(this, SubobjectName, RF_DefaultSubObject); }

	virtual void PostInitProperties() {}
	virtual void Serialize(FArchive& Ar);
	virtual void PostLoad();
	void ConditionalPostLoad();
	virtual void PostDuplicate(bool bDuplicateForPIE) {}
	virtual void BeginDestroy();
	virtual void FinishDestroy() {}
	// [ACL AnimationCompressionLibraryDatabase.h]
	virtual void PreSave(FObjectPreSaveContext SaveContext);

	// [unconfirmed]
	struct FAssetRegistryTag
	{
		enum ETagType { TT_Hidden, TT_Alphabetical };

		FName Name;
		FString Value;
		ETagType Type;

		FAssetRegistryTag(FName InName, const FString& InValue, ETagType InType) : Name(InName), Value(InValue), Type(InType) {}
	};
	virtual void GetAssetRegistryTags(FAssetRegistryTagsContext Context) const;
	static const FName& SourceFileTagName();

#if WITH_EDITOR
	virtual bool Modify(bool bAlwaysMarkDirty = true);
	virtual bool CanEditChange(const FProperty* InProperty) const { return true; }
	void PostEditChange();
	virtual void PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent);
	virtual EDataValidationResult IsDataValid(FDataValidationContext& Context) const { return EDataValidationResult::NotValidated; }
	// [API UObject/BeginCacheForCookedPlatformData]
	virtual void BeginCacheForCookedPlatformData(const ITargetPlatform* TargetPlatform) {}
	// [unconfirmed]
	virtual bool IsCachedCookedPlatformDataLoaded(const ITargetPlatform* TargetPlatform) { return true; }
	virtual void ClearAllCachedCookedPlatformData() {}
#if ENGINE_MINOR_VERSION >= 6
	virtual void OnCookEvent(UE::Cook::ECookEvent CookEvent, UE::Cook::FCookEventContext& CookContext) {}
#endif
#else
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

// [unconfirmed]
inline bool IsValid(const UObject* Test) { return Test && !Test->bGarbagePrivate; }
inline FString GetPathNameSafe(const UObject* Object) { return Object ? Object->GetPathName() : FString(TEXT("None")); }
