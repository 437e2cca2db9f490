#include "PosePlanExportCommandlet.h"

#include "Misc/FileHelper.h"
#include "Misc/PackageName.h"
#include "Misc/Parse.h"
#include "Misc/Paths.h"
#include "PosePlanAsset.h"
#include "PosePlanMessageLog.h"
#include "PosePlanSourceFile.h"
#include "UObject/UObjectGlobals.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanExportCommandlet)

namespace PosePlan
{
static bool ExportPlanFile(const FString& Filename, const FString& Directory)
{
	FString Text;
	if (!ReadSourceFile(Filename, Text))
	{
		ReportError(FString::Printf(TEXT("%s cannot be read"), *Filename));
		return false;
	}
	return UPosePlanAsset::ExportAssetsOfText(Filename, Text, Directory);
}

static bool ExportPlanAsset(const FString& Name, const FString& Directory)
{
	// Without the object's own name, a plan that is already loaded would be taken for its package.
	const FString ObjectPath = Name.Contains(TEXT(".")) ? Name : Name + TEXT(".") + FPackageName::GetShortName(Name);
	const UPosePlanAsset* Plan = LoadObject<UPosePlanAsset>(nullptr, *ObjectPath, nullptr, LOAD_NoWarn | LOAD_Quiet);
	if (Plan == nullptr)
	{
		ReportError(FString::Printf(TEXT("%s is neither a plan asset nor a .toml file"), *Name));
		return false;
	}
	if (!Plan->ExportAssets(Directory))
	{
		return false;
	}

	// The command needs text too, and a plan that was made from clips has none on disk.
	const FString TextFile = FPaths::Combine(Directory, Plan->GetName() + TEXT(".plan.toml"));
	if (Plan->GetSourceFile().IsEmpty() &&
		!FFileHelper::SaveStringToFile(Plan->GetText(), *TextFile, FFileHelper::EEncodingOptions::ForceUTF8WithoutBOM))
	{
		ReportError(FString::Printf(TEXT("%s cannot be written"), *TextFile));
		return false;
	}
	return true;
}
}

UPosePlanExportCommandlet::UPosePlanExportCommandlet()
{
	IsClient = false;
	IsEditor = true;
	LogToConsole = true;
}

int32 UPosePlanExportCommandlet::Main(const FString& Params)
{
	FString Plan;
	FString Directory;
	if (!FParse::Value(*Params, TEXT("-Plan="), Plan) || !FParse::Value(*Params, TEXT("-Out="), Directory) || Plan.IsEmpty() ||
		Directory.IsEmpty())
	{
		PosePlan::ReportError(TEXT("Usage: -run=PosePlanExport -Plan=ASSET_OR_FILE -Out=DIR"));
		return 1;
	}

	// The engine's working directory is its own binaries folder.
	const FString Project = FPaths::ConvertRelativePathToFull(FPaths::ProjectDir());
	Directory = FPaths::ConvertRelativePathToFull(Project, Directory);
	const bool bExported = Plan.EndsWith(TEXT(".toml"))
		? PosePlan::ExportPlanFile(FPaths::ConvertRelativePathToFull(Project, Plan), Directory)
		: PosePlan::ExportPlanAsset(Plan, Directory);
	return bExported ? 0 : 1;
}
