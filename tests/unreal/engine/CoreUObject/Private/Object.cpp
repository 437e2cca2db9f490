#include "UObject/Object.h"

#include "ObjectTable.h"
#include "UObject/AssetRegistryTagsContext.h"
#include "UObject/ObjectSaveContext.h"
#include "UObject/Package.h"
#include "UObject/UnrealType.h"

UPackage::FOnPackageMarkedDirty UPackage::PackageMarkedDirtyEvent;

UObject::UObject(const FObjectInitializer&)
	: UObject()
{
}
UObject::~UObject() = default;

UClass* UObject::GetClass() const
{
	return ClassPrivate ? const_cast<UClass*>(ClassPrivate) : UClass::StaticClass();
}
bool UObject::IsA(const UClass* SomeBase) const
{
	return GetClass()->IsChildOf(SomeBase);
}
UPackage* UObject::GetPackage() const
{
	return OuterPrivate   ? OuterPrivate->GetPackage()
		: IsA<UPackage>() ? static_cast<UPackage*>(const_cast<UObject*>(this))
						  : GetTransientPackage();
}

FString UObject::GetPathName() const
{
	if (!OuterPrivate)
	{
		return GetName();
	}
	const bool bInsideAsset = OuterPrivate->OuterPrivate && !OuterPrivate->OuterPrivate->OuterPrivate;
	return OuterPrivate->GetPathName() + (bInsideAsset ? TEXT(":") : TEXT(".")) + GetName();
}

bool UObject::Rename(const TCHAR* NewName, UObject* NewOuter, ERenameFlags Flags)
{
	UObject* const Outer = NewOuter ? NewOuter : OuterPrivate;
	const FName Name = NewName ? FName(NewName) : MakeUniqueObjectName(Outer, GetClass());
	const UObject* const Existing = StandIn::FObjectTable::FindChild(Outer, Name);
	checkf(!Existing || Existing == this, TEXT("%s exists already"), *Existing->GetPathName());
	OuterPrivate = Outer;
	NamePrivate = Name;
	if (!(Flags & REN_DoNotDirty))
	{
		MarkPackageDirty();
	}
	return true;
}

bool UObject::MarkPackageDirty() const
{
	if (!HasAnyFlags(RF_Transient))
	{
		UPackage* const Package = GetPackage();
		const bool bWasDirty = Package->IsDirty();
		Package->SetDirtyFlag(true);
		UPackage::PackageMarkedDirtyEvent.Broadcast(Package, bWasDirty);
	}
	return true;
}

UFunction* UObject::FindFunction(FName InName) const
{
	return GetClass()->FindFunctionByName(InName);
}

void UObject::Serialize(FArchive& Ar)
{
	GetClass()->SerializeBin(Ar, this);
}
void UObject::PostLoad() {}
void UObject::BeginDestroy()
{
	SetFlags(RF_BeginDestroyed);
}
void UObject::PreSave(FObjectPreSaveContext) {}
void UObject::GetAssetRegistryTags(FAssetRegistryTagsContext) const {}

void UObject::ConditionalPostLoad()
{
	if (HasAnyFlags(RF_NeedPostLoad))
	{
		ClearFlags(RF_NeedPostLoad);
		PostLoad();
	}
}

const FName& UObject::SourceFileTagName()
{
	static const FName Name(TEXT("AssetImportData"));
	return Name;
}

#if WITH_EDITOR
FCoreUObjectDelegates::FOnObjectPropertyChanged FCoreUObjectDelegates::OnObjectPropertyChanged;

bool UObject::Modify(bool bAlwaysMarkDirty)
{
	return bAlwaysMarkDirty && MarkPackageDirty();
}
void UObject::PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent)
{
	FCoreUObjectDelegates::OnObjectPropertyChanged.Broadcast(this, PropertyChangedEvent);
}

void UObject::PostEditChange()
{
	FPropertyChangedEvent Event(nullptr);
	PostEditChangeProperty(Event);
}
#endif
