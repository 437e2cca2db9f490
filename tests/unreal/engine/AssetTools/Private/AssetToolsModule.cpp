#include "AssetToolsModule.h"

#include "IAssetTools.h"
#include "Misc/PackageName.h"
#include "Modules/ModuleManager.h"
#include "UObject/Package.h"
#include "UObject/UObjectGlobals.h"

namespace
{
class FAssetTools final : public IAssetTools
{
public:
	virtual void CreateUniqueAssetName(
		const FString& InBasePackageName, const FString& InSuffix, FString& OutPackageName, FString& OutAssetName) override
	{
		OutPackageName = InBasePackageName + InSuffix;
		for (int32 Number = 1; FindObject<UPackage>(nullptr, *OutPackageName) != nullptr; ++Number)
		{
			OutPackageName = FString::Printf(TEXT("%s%s%d"), *InBasePackageName, *InSuffix, Number);
		}
		OutAssetName = FPackageName::GetShortName(OutPackageName);
	}

	virtual void SyncBrowserToAssets(const TArray<UObject*>& AssetsToSync) override {}
};
}

IAssetTools& FAssetToolsModule::Get() const
{
	static FAssetTools Tools;
	return Tools;
}

IMPLEMENT_MODULE(FAssetToolsModule, AssetTools)
