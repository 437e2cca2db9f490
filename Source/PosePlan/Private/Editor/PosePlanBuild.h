#pragma once

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "PosePlanAssetTypes.h"
#include "PosePlanEditorBridge.h"

class UAnimSequence;
class UObject;
class UPosePlanAsset;

/** One plan on its way to artifacts. Making it loads and bakes what the plan names. Keep it on the stack: it roots nothing. */
class FPosePlanBuild
{
public:
	explicit FPosePlanBuild(const UPosePlanAsset& Plan);
	FPosePlanBuild(const FString& Filename, const FString& Text);

	/** The links' notifies share their objects with the sequences. */
	bool Compile(poseplan::Target Target, FPosePlanCookedData& OutData);

	/** Problems go to the message log. */
	bool Export(const FString& Directory);

	TArray<FPosePlanProblem> GetProblems() const { return PosePlan::ToProblems(Problems); }
	const TArray<FPosePlanNamedAsset>& GetNamedAssets() const { return NamedAssets; }
	const TArray<FName>& GetSourcePackages() const { return SourcePackages; }

	/** For poseplan::have_files_changed. */
	TArray<uint8> GetFileStamp() const;

private:
	void AddAssets();

	/** Null if it cannot be found, which the compilation then reports. */
	UObject* LoadAsset(const poseplan::NamedAsset& Named);
	void AddFragment(const poseplan::NamedAsset& Named, UObject& Object);
	void AddSkeleton(const poseplan::NamedAsset& Named, UObject& Object);
	void AddClip(const poseplan::NamedAsset& Named, UObject& Object);
	FPosePlanClipLink& AddLink(const poseplan::NamedAsset& Named, const UAnimSequenceBase& Asset);
	void AddDocument(const poseplan::NamedAsset& Named, poseplan::Bake& Bake, const UAnimSequence* Sequence);
	void AddFailure(const poseplan::NamedAsset& Named, const FString& Cause);
	void AddSource(UObject* Object);

	FString DisplayName;
	rust::Box<poseplan::Build> Build;
	rust::Vec<poseplan::Problem> Problems;
	TArray<FPosePlanNamedAsset> NamedAssets;

	/** What the plan and its sub-plans found when they last compiled. */
	TArray<FPosePlanNamedAsset> Remembered;

	TArray<FPosePlanClipLink> Links;
	TArray<FName> SourcePackages;
};
#endif
