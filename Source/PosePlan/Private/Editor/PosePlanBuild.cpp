#include "PosePlanBuild.h"

#if WITH_EDITOR
#include "Animation/AnimMontage.h"
#include "Animation/AnimSequence.h"
#include "Animation/AnimTypes.h"
#include "Animation/BlendSpace.h"
#include "Animation/MirrorDataTable.h"
#include "Animation/Skeleton.h"
#include "DerivedDataCacheInterface.h"
#include "Engine/SkeletalMesh.h"
#include "Misc/CoreMisc.h"
#include "Misc/PackageName.h"
#include "Misc/Paths.h"
#include "PosePlanAsset.h"
#include "PosePlanBake.h"
#include "PosePlanConvert.h"
#include "PosePlanFragments.h"
#include "PosePlanMessageLog.h"
#include "Templates/Casts.h"
#include "UObject/Package.h"
#include "UObject/UObjectGlobals.h"

namespace PosePlan
{
static const TCHAR* const DocumentBucket = TEXT("POSEPLANSOURCE");
static const TCHAR* const ClipBucket = TEXT("POSEPLANCLIP");

static FString MakeCacheKey(const TCHAR* Bucket, const FString& Key)
{
	return FDerivedDataCacheInterface::BuildCacheKey(Bucket, *ToText(poseplan::cache_version()), *Key);
}

static rust::Box<poseplan::Build> NewBuild(const FString& DisplayName, const FString& Filename, const FString& Text)
{
	FPosePlanTextPool Pool;
	return poseplan::new_build(Pool.Add(DisplayName), Pool.Add(FPaths::GetPath(Filename)), Pool.Add(Text));
}

/** What is at the path, or else what was there before it moved. */
static UObject* FindAsset(const FString& Path, const TArray<FPosePlanNamedAsset>& Remembered)
{
	const FPosePlanNamedAsset* Known = FindNamedAsset(Remembered, Path);
	UObject* Before = Known != nullptr && IsValid(Known->Object.Get()) ? Known->Object.Get() : nullptr;

	// The usual case while the plan itself is loading, when starting another load is best avoided.
	if (Before != nullptr && Before->GetPathName() == Path)
	{
		return Before;
	}
	UObject* Now = LoadObject<UObject>(nullptr, *Path, nullptr, LOAD_NoWarn | LOAD_Quiet);
	return IsValid(Now) ? Now : Before;
}

static USkeleton* GetSkeletonOf(UObject& Object)
{
	if (const UAnimSequence* Sequence = Cast<UAnimSequence>(&Object))
	{
		return Sequence->GetSkeleton();
	}
	if (USkeletalMesh* Mesh = Cast<USkeletalMesh>(&Object))
	{
		return Mesh->GetSkeleton();
	}
	return Cast<USkeleton>(&Object);
}
} // namespace PosePlan

FPosePlanBuild::FPosePlanBuild(const UPosePlanAsset& Plan)
	: DisplayName(Plan.GetSourceFile().IsEmpty() ? Plan.GetPathName() : Plan.GetSourceFile())
	, Build(PosePlan::NewBuild(DisplayName, Plan.GetSourceFile(), Plan.GetText()))
	, Remembered(Plan.NamedAssets)
{
	AddAssets();
}

FPosePlanBuild::FPosePlanBuild(const FString& Filename, const FString& Text)
	: DisplayName(Filename)
	, Build(PosePlan::NewBuild(Filename, Filename, Text))
{
	AddAssets();
}

void FPosePlanBuild::AddAssets()
{
	// These come first, since a blend space or a montage names clips and a sub-plan names anything.
	for (bool bMayNameMore = true; bMayNameMore;)
	{
		const rust::Vec<poseplan::NamedAsset> Wanted = Build->fragment_assets();
		bMayNameMore = !Wanted.empty();
		for (const poseplan::NamedAsset& Named : Wanted)
		{
			if (UObject* Object = LoadAsset(Named))
			{
				AddFragment(Named, *Object);
			}
		}
	}
	for (const poseplan::NamedAsset& Named : Build->assets())
	{
		UObject* Object = LoadAsset(Named);
		if (Object != nullptr && Named.is_clip)
		{
			AddClip(Named, *Object);
		}
		else if (Object != nullptr)
		{
			AddSkeleton(Named, *Object);
		}
	}
}

UObject* FPosePlanBuild::LoadAsset(const poseplan::NamedAsset& Named)
{
	const FString Path = PosePlan::ToText(Named.object_path);
	const FString PackageName = FPackageName::ObjectPathToPackageName(Path);

	// The loader treats some malformed names as fatal.
	if (Path.Len() >= NAME_SIZE || !FPackageName::IsValidLongPackageName(PackageName, /*bIncludeReadOnlyRoots*/ true))
	{
		AddFailure(Named, TEXT("it is not the path of an asset in this project"));
		return nullptr;
	}
	SourcePackages.AddUnique(FName(*PackageName));

	UObject* Object = PosePlan::FindAsset(Path, Remembered);
	if (Object == nullptr)
	{
		AddFailure(Named, TEXT("there is no such asset"));
		return nullptr;
	}

	if (PosePlan::FindNamedAsset(NamedAssets, Path) == nullptr)
	{
		FPosePlanNamedAsset& Found = NamedAssets.AddDefaulted_GetRef();
		Found.PathInText = Path;
		Found.Object = Object;
	}
	if (Object->GetPathName() != Path)
	{
		Build->add_move(PosePlan::ToSlice(Named.name), PosePlan::ToSlice(PosePlan::ToUtf8(Object->GetPathName())));
	}

	AddSource(Object);
	AddSource(PosePlan::GetSkeletonOf(*Object));
	return Object;
}

void FPosePlanBuild::AddFragment(const poseplan::NamedAsset& Named, UObject& Object)
{
	const rust::Slice<const uint8> Asset = PosePlan::ToSlice(Named.name);
	if (UPosePlanAsset* SubPlan = Cast<UPosePlanAsset>(&Object))
	{
		// It may not have compiled since one of its clips moved.
		SubPlan->FollowMovedAssets();
		Remembered.Append(SubPlan->NamedAssets);
		FPosePlanTextPool Pool;
		Build->add_plan(Asset, Pool.Add(SubPlan->GetSourceFile()), Pool.Add(SubPlan->GetText()));
	}
	else if (const UBlendSpace* Space = Cast<UBlendSpace>(&Object))
	{
		PosePlan::AddBlendSpace(*Build, Asset, *Space);
	}
	else if (const UAnimMontage* Montage = Cast<UAnimMontage>(&Object))
	{
		// The skeleton has its slots' groups.
		AddSource(Montage->GetSkeleton());
		PosePlan::AddMontage(*Build, Asset, *Montage);
		AddLink(Named, *Montage);
	}
	else if (const UMirrorDataTable* Table = Cast<UMirrorDataTable>(&Object))
	{
		AddSource(Table->Skeleton.Get());
		PosePlan::AddMirrorTable(*Build, Asset, *Table);
	}
	else
	{
		PosePlan::AddBlendProfiles(*Build, Asset, PosePlan::GetSkeletonOf(Object));
	}
}

void FPosePlanBuild::AddSource(UObject* Object)
{
	if (Object != nullptr)
	{
		// A plan may finish loading before what it refers to.
		Object->ConditionalPostLoad();
		SourcePackages.AddUnique(Object->GetPackage()->GetFName());
	}
}

void FPosePlanBuild::AddSkeleton(const poseplan::NamedAsset& Named, UObject& Object)
{
	const USkeleton* Skeleton = PosePlan::GetSkeletonOf(Object);
	if (Skeleton == nullptr)
	{
		AddFailure(Named, TEXT("it is not a skeleton, nor a mesh or sequence that has one"));
		return;
	}

	FPosePlanTextPool Pool;
	const TArray<poseplan::SkeletonBone> Bones = PosePlan::DescribeBones(*Skeleton, Pool);
	rust::Box<poseplan::Bake> Bake = poseplan::new_skeleton_bake(PosePlan::ToSlice(Named.name), PosePlan::ToSlice(Bones), Problems);
	AddDocument(Named, *Bake, nullptr);
}

void FPosePlanBuild::AddClip(const poseplan::NamedAsset& Named, UObject& Object)
{
	UAnimSequence* Sequence = Cast<UAnimSequence>(&Object);
	if (Sequence == nullptr)
	{
		AddFailure(Named, FString::Printf(TEXT("its class is %s, and a clip must be an AnimSequence"), *Object.GetClass()->GetName()));
		return;
	}
	if (Sequence->GetSkeleton() == nullptr || Sequence->GetDataModel() == nullptr)
	{
		AddFailure(
			Named, Sequence->GetSkeleton() == nullptr ? TEXT("it has no skeleton") : TEXT("it is cooked, and has no source keys to bake"));
		return;
	}

	AddSource(PosePlan::GetAdditiveBase(*Sequence));
	rust::Box<poseplan::Bake> Bake = PosePlan::BeginClipBake(PosePlan::ToSlice(Named.name), *Sequence, Problems);
	AddDocument(Named, *Bake, Sequence);

	AddLink(Named, *Sequence).Sequence = Named.is_engine_sampled ? Sequence : nullptr;
}

FPosePlanClipLink& FPosePlanBuild::AddLink(const poseplan::NamedAsset& Named, const UAnimSequenceBase& Asset)
{
	FPosePlanClipLink& Link = Links.AddDefaulted_GetRef();
	Link.Asset = PosePlan::ToText(Named.name);
	Link.ObjectPath = Asset.GetPathName();
	Link.Notifies = Asset.Notifies;
	for (FAnimNotifyEvent& Notify : Link.Notifies)
	{
		// Each end of a notify refers to its sequence, which would bring the sequence into the game.
		Notify.Clear();
		Notify.EndLink.Clear();
	}
	return Link;
}

void FPosePlanBuild::AddDocument(const poseplan::NamedAsset& Named, poseplan::Bake& Bake, const UAnimSequence* Sequence)
{
	const rust::Slice<const uint8> Asset = PosePlan::ToSlice(Named.name);
	rust::Vec<uint8> Document;
	if (Bake.status() == poseplan::Status::Ok)
	{
		const FString Key = PosePlan::MakeCacheKey(PosePlan::DocumentBucket, PosePlan::ToText(Bake.key()));
		TArray<uint8> Cached;
		const bool bWasCached = GetDerivedDataCacheRef().GetSynchronous(*Key, Cached, DisplayName);
		if (bWasCached && Build->add_document(Asset, PosePlan::ToSlice(Cached)) == poseplan::Status::Ok)
		{
			return;
		}

		if (Sequence != nullptr)
		{
			PosePlan::SampleFrames(*Sequence, Bake);
		}
		if (Bake.finish(Document, Problems) == poseplan::Status::Ok &&
			Build->add_document(Asset, PosePlan::ToSlice(Document)) == poseplan::Status::Ok)
		{
			GetDerivedDataCacheRef().Put(*Key, PosePlan::ToView(Document), DisplayName, /*bPutEvenIfExists*/ bWasCached);
			return;
		}
	}
	AddFailure(Named, TEXT("it could not be baked"));
}

void FPosePlanBuild::AddFailure(const poseplan::NamedAsset& Named, const FString& Cause)
{
	Build->add_failure(PosePlan::ToSlice(Named.name), PosePlan::ToSlice(PosePlan::ToUtf8(Cause)));
}

bool FPosePlanBuild::Compile(poseplan::Target Target, FPosePlanCookedData& OutData)
{
	FDerivedDataCacheInterface& Cache = GetDerivedDataCacheRef();
	for (const poseplan::CacheEntry& Wanted : Build->wanted_entries(Target))
	{
		TArray<uint8> Cached;
		if (Cache.GetSynchronous(*PosePlan::MakeCacheKey(PosePlan::ClipBucket, PosePlan::ToText(Wanted.key)), Cached, DisplayName))
		{
			Build->add_entry(PosePlan::ToSlice(Wanted.key), PosePlan::ToSlice(Cached));
		}
	}

	rust::Vec<uint8> Artifact;
	const poseplan::Status Status = Build->compile(Target, Artifact, Problems);
	for (const poseplan::CacheEntry& Entry : Build->take_new_entries())
	{
		// It may replace a damaged one.
		Cache.Put(*PosePlan::MakeCacheKey(PosePlan::ClipBucket, PosePlan::ToText(Entry.key)), PosePlan::ToView(Entry.bytes), DisplayName,
			/*bPutEvenIfExists*/ true);
	}
	if (Status != poseplan::Status::Ok)
	{
		return false;
	}

	const rust::Slice<const uint8> Bytes = PosePlan::ToSlice(Artifact);
	OutData.Version = FPosePlanCookedData::LatestVersion;
	OutData.Artifact = TArray<uint8>(Bytes.data(), static_cast<int32>(Bytes.size()));
	OutData.Links = Links;
	return true;
}

TArray<uint8> FPosePlanBuild::GetFileStamp() const
{
	const rust::Vec<uint8> Stamp = Build->file_stamp();
	return TArray<uint8>(Stamp.data(), static_cast<int32>(Stamp.size()));
}

bool FPosePlanBuild::Export(const FString& Directory)
{
	const poseplan::Status Status = Build->export_documents(PosePlan::ToSlice(PosePlan::ToUtf8(Directory)), Problems);
	PosePlan::ReportProblems(GetProblems());
	return Status == poseplan::Status::Ok;
}
#endif
