#include "EditorFramework/AssetImportData.h"

#if WITH_EDITORONLY_DATA
FString FAssetImportInfo::ToJson() const
{
	return SourceFiles.IsEmpty() ? FString(TEXT("[]"))
								 : FString::Printf(TEXT("[{\"RelativeFilename\":\"%s\"}]"), *SourceFiles[0].RelativeFilename);
}

FString UAssetImportData::GetFirstFilename() const
{
	return SourceData.SourceFiles.IsEmpty() ? FString() : SourceData.SourceFiles[0].RelativeFilename;
}

void UAssetImportData::UpdateFilenameOnly(const FString& InPath)
{
	SourceData.SourceFiles = {{InPath}};
}

void UAssetImportData::Update(const FString& AbsoluteFilename)
{
	UpdateFilenameOnly(AbsoluteFilename);
}
#endif
