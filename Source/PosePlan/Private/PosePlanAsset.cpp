#include "PosePlanAsset.h"

#include "PosePlanCompiled.h"
#include "PosePlanLog.h"
#include "Serialization/Archive.h"
#include "Templates/UnrealTemplate.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanAsset)
#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanAssetTypes)

void UPosePlanAsset::Serialize(FArchive& Ar)
{
#if WITH_EDITOR
	if (Ar.IsSaving() && Ar.IsCooking())
	{
		const TGuardValue<FPosePlanCookedData> Guard(Cooked, UsesServerTarget(Ar.CookingTarget()) ? CookedForServer : CookedForClient);
		Super::Serialize(Ar);
		return;
	}
#endif
	Super::Serialize(Ar);
}

void UPosePlanAsset::PostLoad()
{
	Super::PostLoad();
	if (HasAnyFlags(RF_ClassDefaultObject))
	{
		return;
	}

#if WITH_EDITOR
	if (Cooked.Version == 0)
	{
		Recompile();
		return;
	}
#endif
	LoadCooked();
}

void UPosePlanAsset::LoadCooked()
{
	FString Error;
	if (Cooked.Version == 0)
	{
		Error = TEXT("it had errors when it was cooked");
	}
	else if (Cooked.Version > FPosePlanCookedData::LatestVersion)
	{
		Error = FString::Printf(TEXT("it was cooked by a later PosePlan, in form %d"), Cooked.Version);
	}
	else
	{
		Compiled = UPosePlanCompiled::Create(Cooked.Artifact, Cooked.Links, Error);
	}

	if (Compiled == nullptr)
	{
		UE_LOG(LogPosePlan, Error, TEXT("%s cannot be played: %s"), *GetPathName(), *Error);
	}
	Cooked = FPosePlanCookedData();
}
