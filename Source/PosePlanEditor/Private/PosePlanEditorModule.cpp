#include "Animation/AnimSequence.h"
#include "AssetToolsModule.h"
#include "ContentBrowserMenuContexts.h"
#include "CoreGlobals.h"
#include "IAssetTools.h"
#include "MessageLogModule.h"
#include "Modules/ModuleInterface.h"
#include "Modules/ModuleManager.h"
#include "PosePlanAsset.h"
#include "PosePlanEditorLibrary.h"
#include "PosePlanMessageLog.h"
#include "PosePlanWatcher.h"
#include "Templates/UniquePtr.h"
#include "Textures/SlateIcon.h"
#include "ToolMenu.h"
#include "ToolMenuDelegates.h"
#include "ToolMenuSection.h"
#include "ToolMenus.h"
#include "UObject/Package.h"

#define LOCTEXT_NAMESPACE "PosePlanEditor"

class FPosePlanEditorModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		FMessageLogInitializationOptions Options;
		Options.bShowFilters = true;
		Options.bAllowClear = true;
		FModuleManager::LoadModuleChecked<FMessageLogModule>(TEXT("MessageLog"))
			.RegisterLogListing(PosePlan::MessageLogName, LOCTEXT("MessageLog", "PosePlan"), Options);

		UToolMenus::RegisterStartupCallback(FSimpleMulticastDelegate::FDelegate::CreateRaw(this, &FPosePlanEditorModule::ExtendMenus));

		// A cook takes each plan as it was saved.
		if (!IsRunningCookCommandlet())
		{
			Watcher = MakeUnique<FPosePlanWatcher>();
		}
	}

	virtual void ShutdownModule() override
	{
		Watcher.Reset();
		UToolMenus::UnRegisterStartupCallback(this);
		UToolMenus::UnregisterOwner(this);
		if (FMessageLogModule* MessageLog = FModuleManager::GetModulePtr<FMessageLogModule>(TEXT("MessageLog")))
		{
			MessageLog->UnregisterLogListing(PosePlan::MessageLogName);
		}
	}

private:
	void ExtendMenus()
	{
		const FToolMenuOwnerScoped OwnerScope(this);
		UToolMenu* Menu = UToolMenus::Get()->ExtendMenu(TEXT("ContentBrowser.AssetContextMenu.AnimSequence"));
		Menu->FindOrAddSection(TEXT("GetAssetActions"))
			.AddMenuEntry(TEXT("PosePlan_CreateFromClips"), LOCTEXT("CreateFromClips", "Create Pose Plan"),
				LOCTEXT("CreateFromClipsTooltip", "Creates a plan that plays the selected clips, beside the first of them."), FSlateIcon(),
				FToolMenuExecuteAction::CreateStatic(&FPosePlanEditorModule::CreatePlanFromSelection));
	}

	static void CreatePlanFromSelection(const FToolMenuContext& MenuContext)
	{
		const UContentBrowserAssetContextMenuContext* Selection =
			UContentBrowserAssetContextMenuContext::FindContextWithAssets(MenuContext);
		const TArray<UAnimSequence*> Clips =
			Selection != nullptr ? Selection->LoadSelectedObjects<UAnimSequence>(TSet<FName>()) : TArray<UAnimSequence*>();
		if (Clips.IsEmpty())
		{
			return;
		}

		IAssetTools& AssetTools = FModuleManager::LoadModuleChecked<FAssetToolsModule>(TEXT("AssetTools")).Get();
		FString PackageName;
		FString AssetName;
		AssetTools.CreateUniqueAssetName(Clips[0]->GetPackage()->GetName(), TEXT("_Plan"), PackageName, AssetName);
		if (UPosePlanAsset* Plan = UPosePlanEditorLibrary::CreatePlanFromClips(PackageName, Clips))
		{
			AssetTools.SyncBrowserToAssets(TArray<UObject*>{Plan});
		}
	}

	TUniquePtr<FPosePlanWatcher> Watcher;
};

IMPLEMENT_MODULE(FPosePlanEditorModule, PosePlanEditor)

#undef LOCTEXT_NAMESPACE
