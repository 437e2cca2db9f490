#include "PosePlanSourceFile.h"

#include "EditorFramework/AssetImportData.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "PosePlanAsset.h"

bool PosePlan::ReadSourceFile(const FString& Filename, FString& OutText)
{
	if (!FPaths::FileExists(Filename) || !FFileHelper::LoadFileToString(OutText, *Filename))
	{
		return false;
	}
	OutText.ReplaceInline(TEXT("\r\n"), TEXT("\n"), ESearchCase::CaseSensitive);
	return true;
}

bool PosePlan::TakeSourceText(UPosePlanAsset& Plan, const FString& Filename, const FString& Text)
{
	Plan.AssetImportData->Update(Filename);
	return Plan.SetText(Text);
}
