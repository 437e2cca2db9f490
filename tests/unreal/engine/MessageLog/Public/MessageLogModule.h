#pragma once

#include "CoreMinimal.h"
#include "Modules/ModuleInterface.h"

// [ALS AlsModule.cpp]
struct FMessageLogInitializationOptions
{
	bool bShowFilters = false;
	bool bAllowClear = true;
};

class FMessageLogModule : public IModuleInterface
{
public:
	// [ALS AlsModule.cpp]
	virtual void RegisterLogListing(
		const FName& LogName, const FText& LogLabel, const FMessageLogInitializationOptions& InitializationOptions)
	{
		Listings.AddUnique(LogName);
	}

	// [unconfirmed]
	virtual bool UnregisterLogListing(const FName& LogName) { return Listings.Remove(LogName) > 0; }

private:
	TArray<FName> Listings;
};
