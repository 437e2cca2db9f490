#include "PosePlanWatcher.h"

#include "CoreGlobals.h"
#include "EditorReimportHandler.h"
#include "PosePlanAsset.h"
#include "PosePlanSourceFile.h"
#include "UObject/Package.h"
#include "UObject/UObjectGlobals.h"
#include "UObject/UObjectIterator.h"
#include "UObject/UnrealType.h"

FPosePlanWatcher::FPosePlanWatcher()
{
	constexpr float SecondsBetweenLooks = 0.5f;
	TickerHandle = FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateRaw(this, &FPosePlanWatcher::Tick), SecondsBetweenLooks);

	// No one event covers all of key edits, renames, undo and reimport.
	UPackage::PackageMarkedDirtyEvent.AddRaw(this, &FPosePlanWatcher::OnPackageMarkedDirty);
	FCoreUObjectDelegates::OnObjectPropertyChanged.AddRaw(this, &FPosePlanWatcher::OnPropertyChanged);
	FReimportManager::Instance()->OnPostReimport().AddRaw(this, &FPosePlanWatcher::OnReimported);
}

FPosePlanWatcher::~FPosePlanWatcher()
{
	FReimportManager::Instance()->OnPostReimport().RemoveAll(this);
	FCoreUObjectDelegates::OnObjectPropertyChanged.RemoveAll(this);
	UPackage::PackageMarkedDirtyEvent.RemoveAll(this);
	FTSTicker::GetCoreTicker().RemoveTicker(TickerHandle);
}

bool FPosePlanWatcher::Tick(float DeltaSeconds)
{
	// A package counts once it has been left alone for a whole tick, so that dragging a key does not bake over and over.
	TSet<FName> SettledPackages;
	for (const FName PackageName : ChangedPackages)
	{
		if (!StillChangingPackages.Contains(PackageName))
		{
			SettledPackages.Add(PackageName);
		}
	}
	ChangedPackages = StillChangingPackages;
	StillChangingPackages.Reset();

	// Compiling makes objects, so the plans are listed first.
	TArray<UPosePlanAsset*> Plans;
	for (TObjectIterator<UPosePlanAsset> It; It; ++It)
	{
		// An old revision that is open in a diff must keep its old text.
		if (IsValid(*It) && !It->HasAnyFlags(RF_NeedLoad | RF_NeedPostLoad) && !It->GetPackage()->HasAnyPackageFlags(PKG_ForDiffing))
		{
			Plans.Add(*It);
		}
	}

	for (UPosePlanAsset* Plan : Plans)
	{
		// Plans are small, and comparing their text misses nothing that a coarse time stamp would.
		const FString Filename = Plan->GetSourceFile();
		FString Text;
		if (!Filename.IsEmpty() && PosePlan::ReadSourceFile(Filename, Text) && !Text.Equals(Plan->GetText(), ESearchCase::CaseSensitive))
		{
			PosePlan::TakeSourceText(*Plan, Filename, Text);
		}
		else if (Plan->IsOutOfDate(SettledPackages))
		{
			Plan->Recompile();
		}
	}
	return true;
}

void FPosePlanWatcher::OnPackageMarkedDirty(UPackage* Package, bool bWasDirty)
{
	NoteChange(Package);
}

void FPosePlanWatcher::OnPropertyChanged(UObject* Object, FPropertyChangedEvent& Event)
{
	NoteChange(Object);
}

void FPosePlanWatcher::OnReimported(UObject* Object, bool bSucceeded)
{
	NoteChange(Object);
}

void FPosePlanWatcher::NoteChange(const UObject* Object)
{
	if (Object != nullptr && IsInGameThread())
	{
		StillChangingPackages.Add(Object->GetPackage()->GetFName());
	}
}
