#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "AssetImportData.generated.h"

#if WITH_EDITORONLY_DATA
struct FAssetImportInfo
{
	// [VRM4U VRM4UImporterFactory.cpp]
	struct FSourceFile
	{
		FString RelativeFilename;
	};

	TArray<FSourceFile> SourceFiles;

	// [VRM4U VrmAssetListObject.cpp]
	ENGINE_API FString ToJson() const;
};
#endif

UCLASS()
class ENGINE_API UAssetImportData : public UObject
{
	GENERATED_BODY()

public:
#if WITH_EDITORONLY_DATA
	// [API UAssetImportData]
	FAssetImportInfo SourceData;
	FString GetFirstFilename() const;
	void UpdateFilenameOnly(const FString& InPath);

	// [VRM4U LoaderBPFunctionLibrary.cpp] [VRM4U VrmAssetListObject.cpp]
	void Update(const FString& AbsoluteFilename);
	const FAssetImportInfo& GetSourceData() const { return SourceData; }
#endif
};
