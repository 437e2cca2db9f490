#include "PosePlanAsset.h"

#if WITH_EDITOR
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "EditorFramework/AssetImportData.h"
#include "PosePlanBake.h"
#include "PosePlanBuild.h"
#include "PosePlanCompiled.h"
#include "PosePlanConvert.h"
#include "PosePlanDetails.h"
#include "PosePlanMessageLog.h"
#include "UObject/AssetRegistryTagsContext.h"
#include "UObject/UObjectGlobals.h"
#include "UObject/UnrealType.h"

bool UPosePlanAsset::MakeStarterText(const TArray<UAnimSequence*>& Sequences, FString& OutText)
{
	if (Sequences.IsEmpty() || Sequences.Contains(nullptr) || Sequences[0]->GetSkeleton() == nullptr)
	{
		PosePlan::ReportError(TEXT("A plan is made from one or more sequences, each with a skeleton"));
		return false;
	}

	FPosePlanTextPool Pool;
	const USkeleton& Skeleton = *Sequences[0]->GetSkeleton();
	const TArray<poseplan::SkeletonBone> Bones = PosePlan::DescribeBones(Skeleton, Pool);
	TArray<poseplan::StarterClip> StarterClips;
	for (const UAnimSequence* Sequence : Sequences)
	{
		StarterClips.Add({Pool.Add(Sequence->GetPathName()), PosePlan::GetAdditiveKind(*Sequence)});
	}

	rust::Vec<uint8> Starter;
	rust::Vec<poseplan::Problem> Found;
	const poseplan::Status Status =
		poseplan::starter_plan(Pool.Add(Skeleton.GetPathName()), PosePlan::ToSlice(Bones), PosePlan::ToSlice(StarterClips), Starter, Found);
	PosePlan::ReportProblems(PosePlan::ToProblems(Found));
	OutText = PosePlan::ToText(Starter);
	return Status == poseplan::Status::Ok;
}

bool UPosePlanAsset::SetText(const FString& NewText)
{
	if (!Text.Equals(NewText, ESearchCase::CaseSensitive))
	{
		Modify();
		Text = NewText;
	}
	return Recompile();
}

bool UPosePlanAsset::Recompile()
{
	FollowMovedAssets();

	FPosePlanBuild Build(*this);
	FPosePlanCookedData Result;
	bool bSucceeded = Build.Compile(poseplan::Target::Client, Result);
	Problems = Build.GetProblems();
	if (bSucceeded)
	{
		FString Refusal;
		UPosePlanCompiled* Loaded = UPosePlanCompiled::Create(Result.Artifact, Result.Links, Refusal);
		bSucceeded = Loaded != nullptr;
		if (bSucceeded)
		{
			Compiled = Loaded;
		}
		else
		{
			Problems.AddDefaulted_GetRef().Message = FString::Printf(TEXT("%s: %s"), *GetPathName(), *Refusal);
		}
	}

	// Text that does not compile may not show all that it names.
	RememberAssets(Build.GetNamedAssets(), /*bForgetOthers*/ bSucceeded);
	SourcePackages = Build.GetSourcePackages();
	FileStamp = Build.GetFileStamp();
	bReferencesWereReplaced = false;
	ClearAllCachedCookedPlatformData();

	PosePlan::ReadDetails(Text, NamedAssets, Clips, Parameters);
	PosePlan::ReportProblems(Problems);
	return bSucceeded;
}

void UPosePlanAsset::RememberAssets(const TArray<FPosePlanNamedAsset>& Found, bool bForgetOthers)
{
	TArray<FPosePlanNamedAsset> Remembered = Found;
	for (const FPosePlanNamedAsset& Old : NamedAssets)
	{
		if (!bForgetOthers && PosePlan::FindNamedAsset(Found, Old.PathInText) == nullptr)
		{
			Remembered.Add(Old);
		}
	}
	NamedAssets = MoveTemp(Remembered);
}

void UPosePlanAsset::FollowMovedAssets()
{
	// A source file is the user's to change. Its plan plays the moved asset, and warns.
	if (!GetSourceFile().IsEmpty())
	{
		return;
	}

	FPosePlanTextPool Pool;
	TArray<poseplan::AssetMove> Moves;
	TArray<FPosePlanNamedAsset> Followed = NamedAssets;
	for (FPosePlanNamedAsset& Named : Followed)
	{
		if (IsValid(Named.Object.Get()) && Named.Object->GetPathName() != Named.PathInText)
		{
			Moves.Add({Pool.Add(Named.PathInText), Pool.Add(Named.Object->GetPathName())});
			Named.PathInText = Named.Object->GetPathName();
		}
	}

	// Whatever stops this also stops the compilation, which reports it.
	rust::Vec<uint8> Edited;
	rust::Vec<poseplan::Problem> Ignored;
	if (!Moves.IsEmpty() && poseplan::move_assets(Pool.Add(Text), PosePlan::ToSlice(Moves), Edited, Ignored) == poseplan::Status::Ok)
	{
		Text = PosePlan::ToText(Edited);
		NamedAssets = MoveTemp(Followed);
	}
}

bool UPosePlanAsset::IsOutOfDate(const TSet<FName>& ChangedPackages) const
{
	return bReferencesWereReplaced || poseplan::have_files_changed(PosePlan::ToSlice(FileStamp)) ||
		SourcePackages.ContainsByPredicate([&ChangedPackages](const FName PackageName) { return ChangedPackages.Contains(PackageName); });
}

bool UPosePlanAsset::ExportAssets(const FString& Directory) const
{
	return FPosePlanBuild(*this).Export(Directory);
}

bool UPosePlanAsset::ExportAssetsOfText(const FString& Filename, const FString& PlanText, const FString& Directory)
{
	return FPosePlanBuild(Filename, PlanText).Export(Directory);
}

FString UPosePlanAsset::GetSourceFile() const
{
	// An empty name would be resolved to a folder.
	const bool bHasFile = AssetImportData != nullptr && !AssetImportData->GetSourceData().SourceFiles.IsEmpty() &&
		!AssetImportData->GetSourceData().SourceFiles[0].RelativeFilename.IsEmpty();
	return bHasFile ? AssetImportData->GetFirstFilename() : FString();
}

void UPosePlanAsset::PostInitProperties()
{
	if (!HasAnyFlags(RF_ClassDefaultObject))
	{
		AssetImportData = NewObject<UAssetImportData>(this, TEXT("AssetImportData"));
	}
	Super::PostInitProperties();
}

void UPosePlanAsset::GetAssetRegistryTags(FAssetRegistryTagsContext Context) const
{
	if (AssetImportData != nullptr)
	{
		Context.AddTag(FAssetRegistryTag(SourceFileTagName(), AssetImportData->GetSourceData().ToJson(), FAssetRegistryTag::TT_Hidden));
	}
	Super::GetAssetRegistryTags(Context);
}

bool UPosePlanAsset::CanEditChange(const FProperty* InProperty) const
{
	// The next reload would undo the change.
	const FName PropertyName = InProperty != nullptr ? InProperty->GetFName() : FName();
	const bool bIsInText = PropertyName != GET_MEMBER_NAME_CHECKED(UPosePlanAsset, bUseServerTarget) &&
		PropertyName != GET_MEMBER_NAME_CHECKED(UPosePlanAsset, AssetImportData);
	return Super::CanEditChange(InProperty) && (!bIsInText || GetSourceFile().IsEmpty());
}

void UPosePlanAsset::PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent)
{
	if (PropertyChangedEvent.ChangeType == EPropertyChangeType::Redirected)
	{
		// An asset is being deleted or replaced. Compiling now would find it again, and keep it alive.
		bReferencesWereReplaced = true;
	}
	else if (PropertyChangedEvent.ChangeType != EPropertyChangeType::Interactive && !HasAnyFlags(RF_ClassDefaultObject))
	{
		const FName Member = PropertyChangedEvent.GetMemberPropertyName();
		const bool bRowsChanged =
			Member == GET_MEMBER_NAME_CHECKED(UPosePlanAsset, Clips) || Member == GET_MEMBER_NAME_CHECKED(UPosePlanAsset, Parameters);
		if (bRowsChanged && GetSourceFile().IsEmpty())
		{
			PosePlan::WriteDetails(Clips, Parameters, Text);
		}
		Recompile();
	}
	Super::PostEditChangeProperty(PropertyChangedEvent);
}
#endif
