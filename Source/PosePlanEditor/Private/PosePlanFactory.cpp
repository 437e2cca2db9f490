#include "PosePlanFactory.h"

#include "EditorFramework/AssetImportData.h"
#include "PosePlanAsset.h"
#include "PosePlanMessageLog.h"
#include "PosePlanSourceFile.h"
#include "Templates/Casts.h"
#include "UObject/UObjectGlobals.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanFactory)

namespace PosePlan
{
static bool ReadSourceFileOrReport(const FString& Filename, FString& OutText)
{
	if (ReadSourceFile(Filename, OutText))
	{
		return true;
	}
	ReportError(FString::Printf(TEXT("%s: the plan's source file cannot be read"), *Filename));
	return false;
}
}

UPosePlanFactory::UPosePlanFactory()
{
	SupportedClass = UPosePlanAsset::StaticClass();
	bCreateNew = false;
	bEditorImport = true;
	Formats.Add(TEXT("toml;PosePlan plan"));
}

bool UPosePlanFactory::FactoryCanImport(const FString& Filename)
{
	return Filename.EndsWith(TEXT(".plan.toml"));
}

UObject* UPosePlanFactory::FactoryCreateFile(UClass* InClass, UObject* InParent, FName InName, EObjectFlags InFlags,
	const FString& Filename, const TCHAR* Parms, FFeedbackContext* Warn, bool& bOutOperationCanceled)
{
	bOutOperationCanceled = false;

	// The editor skips FactoryCanImport when only one factory lists the extension.
	if (!FactoryCanImport(Filename))
	{
		PosePlan::ReportError(FString::Printf(TEXT("%s: the name of a plan must end in .plan.toml"), *Filename));
		return nullptr;
	}

	FString Text;
	if (!PosePlan::ReadSourceFileOrReport(Filename, Text))
	{
		return nullptr;
	}

	// Importing over a plan keeps the object, and so its compiled plan if the new text fails.
	UPosePlanAsset* Plan = FindObject<UPosePlanAsset>(InParent, *InName.ToString());
	if (Plan == nullptr)
	{
		Plan = NewObject<UPosePlanAsset>(InParent, InName, InFlags);
	}
	PosePlan::TakeSourceText(*Plan, Filename, Text);
	return Plan;
}

bool UPosePlanFactory::CanReimport(UObject* Obj, TArray<FString>& OutFilenames)
{
	const UPosePlanAsset* Plan = Cast<UPosePlanAsset>(Obj);
	if (Plan == nullptr)
	{
		return false;
	}
	// An empty name makes the editor ask for a file.
	OutFilenames.Add(Plan->GetSourceFile());
	return true;
}

void UPosePlanFactory::SetReimportPaths(UObject* Obj, const TArray<FString>& NewReimportPaths)
{
	UPosePlanAsset* Plan = Cast<UPosePlanAsset>(Obj);
	if (Plan != nullptr && NewReimportPaths.Num() == 1)
	{
		Plan->AssetImportData->UpdateFilenameOnly(NewReimportPaths[0]);
	}
}

EReimportResult::Type UPosePlanFactory::Reimport(UObject* Obj)
{
	UPosePlanAsset* Plan = Cast<UPosePlanAsset>(Obj);
	if (Plan == nullptr)
	{
		return EReimportResult::Failed;
	}

	const FString Filename = Plan->GetSourceFile();
	FString Text;
	const bool bCompiled = PosePlan::ReadSourceFileOrReport(Filename, Text) && PosePlan::TakeSourceText(*Plan, Filename, Text);
	return bCompiled ? EReimportResult::Succeeded : EReimportResult::Failed;
}
