#include "PosePlanEditorLibrary.h"

#include "Animation/AnimSequence.h"
#include "AssetRegistry/AssetRegistryModule.h"
#include "Misc/PackageName.h"
#include "PosePlanAsset.h"
#include "PosePlanMessageLog.h"
#include "UObject/Package.h"
#include "UObject/UObjectGlobals.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanEditorLibrary)

UPosePlanAsset* UPosePlanEditorLibrary::CreatePlanFromClips(const FString& PackageName, const TArray<UAnimSequence*>& Clips)
{
	FString Text;
	return UPosePlanAsset::MakeStarterText(Clips, Text) ? CreatePlanFromText(PackageName, Text) : nullptr;
}

UPosePlanAsset* UPosePlanEditorLibrary::CreatePlanFromText(const FString& PackageName, const FString& Text)
{
	if (!FPackageName::IsValidLongPackageName(PackageName, /*bIncludeReadOnlyRoots*/ true))
	{
		PosePlan::ReportError(FString::Printf(TEXT("'%s' is not a package name like /Game/Hero/HeroPlan"), *PackageName));
		return nullptr;
	}

	const FString AssetName = FPackageName::GetShortName(PackageName);
	if (FPackageName::DoesPackageExist(PackageName) || FindObject<UObject>(nullptr, *(PackageName + TEXT(".") + AssetName)) != nullptr)
	{
		PosePlan::ReportError(FString::Printf(TEXT("%s already exists"), *PackageName));
		return nullptr;
	}

	UPosePlanAsset* Plan =
		NewObject<UPosePlanAsset>(CreatePackage(*PackageName), FName(*AssetName), RF_Public | RF_Standalone | RF_Transactional);
	Plan->SetText(Text);
	FAssetRegistryModule::AssetCreated(Plan);
	return Plan;
}

bool UPosePlanEditorLibrary::SetPlanText(UPosePlanAsset* Plan, const FString& Text)
{
	if (Plan == nullptr)
	{
		PosePlan::ReportError(TEXT("SetPlanText was given no plan"));
		return false;
	}
	if (!Plan->GetSourceFile().IsEmpty())
	{
		PosePlan::ReportError(FString::Printf(TEXT("%s follows %s: change that file"), *Plan->GetPathName(), *Plan->GetSourceFile()));
		return false;
	}
	return Plan->SetText(Text);
}

FString UPosePlanEditorLibrary::GetPlanText(const UPosePlanAsset* Plan)
{
	return Plan != nullptr ? Plan->GetText() : FString();
}

TArray<FString> UPosePlanEditorLibrary::GetPlanProblems(const UPosePlanAsset* Plan)
{
	TArray<FString> Messages;
	if (Plan != nullptr)
	{
		for (const FPosePlanProblem& Problem : Plan->GetProblems())
		{
			Messages.Add(Problem.Message);
		}
	}
	return Messages;
}

bool UPosePlanEditorLibrary::IsPlanValid(const UPosePlanAsset* Plan)
{
	return Plan != nullptr && Plan->GetCompiled() != nullptr &&
		!Plan->GetProblems().ContainsByPredicate([](const FPosePlanProblem& Problem) { return Problem.bIsError; });
}
