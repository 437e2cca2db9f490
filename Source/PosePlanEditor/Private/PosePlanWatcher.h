#pragma once

#include "Containers/Ticker.h"
#include "CoreMinimal.h"

class UObject;
class UPackage;
struct FPropertyChangedEvent;

/** Keeps every loaded plan up to date with its source file and with the assets that it names, also during play. */
class FPosePlanWatcher
{
public:
	FPosePlanWatcher();
	~FPosePlanWatcher();

	UE_NONCOPYABLE(FPosePlanWatcher);

private:
	bool Tick(float DeltaSeconds);
	void OnPackageMarkedDirty(UPackage* Package, bool bWasDirty);
	void OnPropertyChanged(UObject* Object, FPropertyChangedEvent& Event);
	void OnReimported(UObject* Object, bool bSucceeded);
	void NoteChange(const UObject* Object);

	TSet<FName> ChangedPackages;
	TSet<FName> StillChangingPackages;
	FTSTicker::FDelegateHandle TickerHandle;
};
