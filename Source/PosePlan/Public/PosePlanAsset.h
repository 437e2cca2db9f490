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
	virtual void Serialize(FArchive& Ar) override;

#if WITH_EDITOR
	/** The text of a plan with the stock layers and these clips. False, with the cause in the message log, if there can be none. */
	static bool MakeStarterText(const TArray<UAnimSequence*>& Sequences, FString& OutText);

	/** Replaces the text and compiles it. On failure the new text stays, and so does the old compiled plan. */
	bool SetText(const FString& NewText);

	/** Compiles the text against the clips as they are now. It dirties no package. */
	bool Recompile();

	/** Whether to compile again, now that these packages have changed. It also reads its sub-plan files, to compare them. */
	bool IsOutOfDate(const TSet<FName>& ChangedPackages) const;

	/** Writes the assets that the plan names as source documents, for `poseplan --assets`. Problems go to the message log. */
	bool ExportAssets(const FString& Directory) const;

	/** The same for a plan that is no asset. */
	static bool ExportAssetsOfText(const FString& Filename, const FString& PlanText, const FString& Directory);

	const FString& GetText() const { return Text; }

	/** The file that the text comes from, or nothing. */
	FString GetSourceFile() const;

	/** What the last compilation found. */
	const TArray<FPosePlanProblem>& GetProblems() const { return Problems; }

	virtual void PostInitProperties() override;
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
	friend class FPosePlanBuild;

	void FollowMovedAssets();
	void RememberAssets(const TArray<FPosePlanNamedAsset>& Found, bool bForgetOthers);
	bool UsesServerTarget(const ITargetPlatform* TargetPlatform) const;

	/** The packages that the last compilation read, or looked for. */
	TArray<FName> SourcePackages;

	/** Stands for the files that it read, or looked for, other than the source file. */
	TArray<uint8> FileStamp;

	bool bReferencesWereReplaced = false;
#endif

	void LoadCooked();

	/** Filled only inside a cooked package, and emptied once that has loaded. */
	UPROPERTY()
	FPosePlanCookedData Cooked;

	UPROPERTY(Transient, DuplicateTransient, NonTransactional)
	TObjectPtr<UPosePlanCompiled> Compiled;
};
