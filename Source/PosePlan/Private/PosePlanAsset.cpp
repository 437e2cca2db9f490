#include "PosePlanAsset.h"

#include "Animation/AnimSequence.h"
#include "Misc/PackageName.h"
#include "PosePlanCompiled.h"
#include "PosePlanLog.h"
#include "Serialization/Archive.h"
#include "Templates/UnrealTemplate.h"
#include "UObject/Package.h"
#include "UObject/UObjectGlobals.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanAsset)
#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanAssetTypes)

namespace PosePlan
{
/** The engine gives a notify its outer as its Animation, and many use it unchecked. A baked clip's is an empty sequence. */
static void PutNotifiesInSequence(FPosePlanClipLink& Link)
{
	if (Link.Notifies.IsEmpty())
	{
		return;
	}
	UAnimSequence* Sequence = Link.Sequence;
	if (Sequence == nullptr)
	{
		const FName BaseName(*FPackageName::GetShortName(FPackageName::ObjectPathToPackageName(Link.ObjectPath)));
		const FName UniqueName = MakeUniqueObjectName(GetTransientPackage(), UAnimSequence::StaticClass(), BaseName);
		Sequence = NewObject<UAnimSequence>(GetTransientPackage(), UniqueName, RF_Transient);
	}
	Link.CopyNotifyObjectsInto(*Sequence);
}
} // namespace PosePlan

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
		for (FPosePlanClipLink& Link : Cooked.Links)
		{
			PosePlan::PutNotifiesInSequence(Link);
		}
		Compiled = UPosePlanCompiled::Create(Cooked.Artifact, Cooked.Links, Error);
	}

	if (Compiled == nullptr)
	{
		UE_LOG(LogPosePlan, Error, TEXT("%s cannot be played: %s"), *GetPathName(), *Error);
	}
	Cooked = FPosePlanCookedData();
}
