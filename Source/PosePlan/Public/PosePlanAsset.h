#pragma once

#include "CoreMinimal.h"
#include "Misc/EngineVersionComparison.h"
#include "PosePlanAssetTypes.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"
#include "UObject/ObjectPtr.h"

#include "PosePlanAsset.generated.h"

class UAnimSequence;
class UAssetImportData;
class UPosePlanCompiled;

/** A plan that says how one kind of character is animated. The editor keeps its text; a cooked game keeps only the result. */
UCLASS(BlueprintType)
class POSEPLAN_API UPosePlanAsset : public UObject
{
	GENERATED_BODY()

public:
	/** The last plan that compiled, or null. A reload swaps it on the game thread. */
	UPosePlanCompiled* GetCompiled() const { return Compiled; }

	virtual void PostLoad() override;

#if WITH_EDITOR
	/** Replaces the text and compiles it. On failure the text is kept, and so is the old compiled plan. */
	bool SetText(const FString& NewText);

	/** Replaces the text with a plan that plays these clips, and compiles it. */
	bool SetTextFromClips(const TArray<UAnimSequence*>& Sequences);

	/** Compiles the text against the clips as they are now. It dirties no package. */
	bool Recompile();

	/** Writes the assets that the plan names as source documents, for `poseplan --assets`. */
	bool ExportAssets(const FString& Directory, TArray<FPosePlanProblem>& OutProblems) const;

	const FString& GetText() const { return Text; }

	/** The file that the text comes from, or nothing. */
	FString GetSourceFile() const;

	/** What the last compilation found. */
	const TArray<FPosePlanProblem>& GetProblems() const { return Problems; }

	/** Whether a change to this package can change the compiled plan. */
	bool DependsOn(const UPackage* Package) const;

	virtual void PostInitProperties() override;
	virtual void Serialize(FArchive& Ar) override;
	virtual void GetAssetRegistryTags(FAssetRegistryTagsContext Context) const override;
	virtual bool CanEditChange(const FProperty* InProperty) const override;
	virtual void PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent) override;
	virtual EDataValidationResult IsDataValid(FDataValidationContext& Context) const override;
	virtual void BeginCacheForCookedPlatformData(const ITargetPlatform* TargetPlatform) override;
	virtual void ClearAllCachedCookedPlatformData() override;
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	virtual void PreSave(FObjectPreSaveContext SaveContext) override;
#else
	virtual void OnCookEvent(UE::Cook::ECookEvent CookEvent, UE::Cook::FCookEventContext& CookContext) override;
#endif
#endif

#if WITH_EDITORONLY_DATA
	/** The text's clips. Changing them rewrites the text. */
	UPROPERTY(EditAnywhere, Transient, Category = "Plan", Meta = (TitleProperty = "Name"))
	TArray<FPosePlanClipEntry> Clips;

	/** The defaults of the text's parameters. Changing them rewrites the text. */
	UPROPERTY(EditAnywhere, EditFixedSize, Transient, Category = "Plan", Meta = (TitleProperty = "Name"))
	TArray<FPosePlanParameterEntry> Parameters;

	/** Dedicated servers get only the bones of the plan's `server` target. Off, they get the same plan as clients. */
	UPROPERTY(EditAnywhere, Category = "Cooking")
	bool bUseServerTarget = false;

	/** While this names a file, the plan follows the file and cannot be changed here. */
	UPROPERTY(VisibleAnywhere, Instanced, Category = "Import Settings")
	TObjectPtr<UAssetImportData> AssetImportData;

private:
	UPROPERTY(EditAnywhere, Category = "Plan", AdvancedDisplay, Meta = (MultiLine = true))
	FString Text;

	/** Saved, so that the editor loads these first, lists them as references, and follows them when they move. */
	UPROPERTY()
	TArray<FPosePlanNamedAsset> NamedAssets;

	UPROPERTY(VisibleAnywhere, Transient, Category = "Plan", Meta = (TitleProperty = "Message"))
	TArray<FPosePlanProblem> Problems;

	UPROPERTY(Transient)
	FPosePlanCookedData CookedForClient;

	UPROPERTY(Transient)
	FPosePlanCookedData CookedForServer;
#endif

private:
#if WITH_EDITOR
	void ApplyDetails();
	void RefreshDetails();
	void FollowMovedAssets();
	bool UsesServerTarget(const ITargetPlatform* TargetPlatform) const;
	TArray<UPackage*> GetSourcePackages() const;
#endif

	/** Filled only inside a cooked package, and emptied once that has loaded. */
	UPROPERTY()
	FPosePlanCookedData Cooked;

	UPROPERTY(Transient, DuplicateTransient, NonTransactional)
	TObjectPtr<UPosePlanCompiled> Compiled;
};
