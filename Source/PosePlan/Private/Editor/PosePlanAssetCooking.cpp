#include "PosePlanAsset.h"

#if WITH_EDITOR
#include "Cooker/CookDependency.h"
#include "Interfaces/ITargetPlatform.h"
#include "Misc/DataValidation.h"
#include "Misc/EngineVersionComparison.h"
#include "PosePlanBuild.h"
#include "PosePlanLog.h"

#if UE_VERSION_OLDER_THAN(5, 6, 0)
#include "UObject/ObjectSaveContext.h"
#else
#include "Cooker/CookEvents.h"
#endif

EDataValidationResult UPosePlanAsset::IsDataValid(FDataValidationContext& Context) const
{
	const EDataValidationResult Inherited = Super::IsDataValid(Context);

	FPosePlanBuild Build(*this);
	FPosePlanCookedData Unused;
	const bool bCompiles =
		Build.Compile(poseplan::Target::Client, Unused) && (!bUseServerTarget || Build.Compile(poseplan::Target::Server, Unused));

	TArray<FString> Reported;
	for (const FPosePlanProblem& Problem : Build.GetProblems())
	{
		// Both targets give the same warnings.
		if (Reported.Contains(Problem.Message))
		{
			continue;
		}
		Reported.Add(Problem.Message);
		if (Problem.bIsError)
		{
			Context.AddError(FText::FromString(Problem.Message));
		}
		else
		{
			Context.AddWarning(FText::FromString(Problem.Message));
		}
	}
	return CombineDataValidationResults(Inherited, bCompiles ? EDataValidationResult::Valid : EDataValidationResult::Invalid);
}

bool UPosePlanAsset::UsesServerTarget(const ITargetPlatform* TargetPlatform) const
{
	return bUseServerTarget && TargetPlatform != nullptr && TargetPlatform->IsServerOnly();
}

void UPosePlanAsset::BeginCacheForCookedPlatformData(const ITargetPlatform* TargetPlatform)
{
	Super::BeginCacheForCookedPlatformData(TargetPlatform);

	const bool bForServer = UsesServerTarget(TargetPlatform);
	FPosePlanCookedData& Data = bForServer ? CookedForServer : CookedForClient;
	if (Data.Version != 0 || HasAnyFlags(RF_ClassDefaultObject))
	{
		return;
	}

	FPosePlanBuild Build(*this);
	SourcePackages = Build.GetSourcePackages();
	if (Build.Compile(bForServer ? poseplan::Target::Server : poseplan::Target::Client, Data))
	{
		// A notify's object lives inside its sequence, which the game does not get.
		for (FPosePlanClipLink& Link : Data.Links)
		{
			Link.CopyNotifyObjectsInto(*this);
		}
		return;
	}

	// An error in the log is what fails a cook.
	FString Causes;
	for (const FPosePlanProblem& Problem : Build.GetProblems())
	{
		if (Problem.bIsError)
		{
			Causes += TEXT("\n") + Problem.Message;
		}
	}
	UE_LOG(LogPosePlan, Error, TEXT("%s cannot be cooked:%s"), *GetPathName(), *Causes);
}

void UPosePlanAsset::ClearAllCachedCookedPlatformData()
{
	Super::ClearAllCachedCookedPlatformData();
	CookedForClient = FPosePlanCookedData();
	CookedForServer = FPosePlanCookedData();
}

// A build dependency makes an incremental cook redo the plan, and does not bring the package into the game.
#if UE_VERSION_OLDER_THAN(5, 6, 0)
void UPosePlanAsset::PreSave(FObjectPreSaveContext SaveContext)
{
	Super::PreSave(SaveContext);
	if (SaveContext.IsCooking())
	{
		for (const FName PackageName : SourcePackages)
		{
			SaveContext.AddCookBuildDependency(UE::Cook::FCookDependency::Package(PackageName));
		}
	}
}
#else
void UPosePlanAsset::OnCookEvent(UE::Cook::ECookEvent CookEvent, UE::Cook::FCookEventContext& CookContext)
{
	Super::OnCookEvent(CookEvent, CookContext);
	if (CookEvent == UE::Cook::ECookEvent::PlatformCookDependencies && CookContext.IsCooking())
	{
		for (const FName PackageName : SourcePackages)
		{
			CookContext.AddSaveBuildDependency(UE::Cook::FCookDependency::Package(PackageName));
		}
	}
}
#endif
#endif
