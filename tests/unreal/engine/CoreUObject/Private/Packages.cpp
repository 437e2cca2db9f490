#include "Misc/PackageName.h"
#include "Misc/Paths.h"
#include "ObjectTable.h"
#include "UObject/Package.h"

DEFINE_LOG_CATEGORY_STATIC(LogUObjectGlobals, Log, All);

UPackage* CreatePackage(const TCHAR* PackageName)
{
	checkf(!FString(PackageName).Contains(TEXT("//")), TEXT("The package name %s has a double slash"), PackageName);
	UObject* const Existing = StandIn::FObjectTable::FindChild(nullptr, PackageName);
	return static_cast<UPackage*>(
		Existing ? Existing : StandIn::FObjectTable::Construct(UPackage::StaticClass(), nullptr, PackageName, RF_Public));
}

UPackage* GetTransientPackage()
{
	static UPackage* const Transient = []
	{
		UPackage* const Package = CreatePackage(TEXT("/Engine/Transient"));
		Package->AddToRoot();
		return Package;
	}();
	return Transient;
}

UObject* GetTransientPackageAsObject()
{
	return GetTransientPackage();
}

FName MakeUniqueObjectName(UObject*, const UClass* Class, FName BaseName)
{
	static int32 Count = 0;
	return FName(FString::Printf(
		TEXT("%s_%d"), *(BaseName.IsNone() ? Class->GetName() : BaseName.ToString()), __atomic_fetch_add(&Count, 1, __ATOMIC_RELAXED)));
}

UObject* StaticFindObject(UClass* Class, UObject* InOuter, const TCHAR* Name)
{
	TArray<FString> Parts;
	FString(Name).Replace(TEXT(":"), TEXT(".")).ParseIntoArray(Parts, TEXT("."));
	UObject* Object = nullptr;
	for (const FString& Part : Parts)
	{
		Object = StandIn::FObjectTable::FindChild(Object ? Object : InOuter, FName(Part));
		if (!Object)
		{
			return nullptr;
		}
	}
	return IsValid(Object) && Object->IsA(Class) ? Object : nullptr;
}

UObject* StaticLoadObject(UClass* Class, UObject* InOuter, const TCHAR* Name, const TCHAR*, uint32 LoadFlags)
{
	check(IsInGameThread());
	const FString Path = Name;
	// A package's name stands for the asset of the same name inside it.
	UObject* const Object = StaticFindObject(
		Class, InOuter, InOuter || Path.Contains(TEXT(".")) ? Name : *(Path + TEXT(".") + FPackageName::GetShortName(Path)));
	if (!Object && !(LoadFlags & (LOAD_NoWarn | LOAD_Quiet)))
	{
		UE_LOG(LogUObjectGlobals, Warning, TEXT("Failed to find object '%s %s'"), *Class->GetName(), Name);
	}
	return Object;
}

FString FPackageName::GetShortName(const FString& LongName)
{
	return FPaths::GetCleanFilename(LongName);
}

FString FPackageName::ObjectPathToPackageName(const FString& InObjectPath)
{
	FString Package = InObjectPath;
	InObjectPath.Split(TEXT("."), &Package, nullptr);
	return Package;
}

bool FPackageName::IsValidLongPackageName(const FString& InLongPackageName, bool bIncludeReadOnlyRoots)
{
	for (const TCHAR Forbidden : FString(TEXT("\\:*?\"<>|' ,.&!~\n\r\t@#")))
	{
		if (InLongPackageName.Contains(FString::Chr(Forbidden)))
		{
			return false;
		}
	}
	const auto IsUnder = [&InLongPackageName](const TCHAR* Root) { return InLongPackageName.StartsWith(Root); };
	const bool bMounted = IsUnder(TEXT("/Game/")) || IsUnder(TEXT("/Engine/")) || IsUnder(TEXT("/PosePlan/")) ||
		(bIncludeReadOnlyRoots && IsUnder(TEXT("/Temp/")));
	return bMounted && !InLongPackageName.EndsWith(TEXT("/")) && !InLongPackageName.Contains(TEXT("//"));
}
