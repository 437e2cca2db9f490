#include "PosePlanDriver.h"

#include "Animation/AnimTypes.h"
#include "Animation/Skeleton.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/SkeletalMesh.h"
#include "PosePlanAsset.h"
#include "PosePlanComponent.h"
#include "PosePlanConvert.h"
#include "PosePlanEngineCalls.h"
#include "PosePlanLateClips.h"
#include "PosePlanLog.h"

namespace PosePlan
{
/** Each has a space before it. */
static FString ListNames(const TArray<FName>& Names)
{
	constexpr int32 MaxListed = 12;
	FString Listed = Names.IsEmpty() ? TEXT(" none") : TEXT("");
	for (int32 Index = 0; Index < FMath::Min(Names.Num(), MaxListed); ++Index)
	{
		Listed += FString::Printf(TEXT("%s %s"), Index == 0 ? TEXT("") : TEXT(","), *Names[Index].ToString());
	}
	return Listed + (Names.Num() > MaxListed ? TEXT(" and more") : TEXT(""));
}
} // namespace PosePlan

FPosePlanDriver::FPosePlanDriver(UPosePlanComponent* InComponent)
	: Rust(poseplan::new_driver())
	, Component(InComponent)
{
}

poseplan::Driver& FPosePlanDriver::GetRust()
{
	return *Rust;
}

UPosePlanComponent* FPosePlanDriver::GetComponent() const
{
	return Component.Get();
}

UPosePlanCompiled* FPosePlanDriver::GetCompiled() const
{
	return Compiled.Get();
}

void FPosePlanDriver::Follow(const USkeletalMeshComponent* Mesh, const UPosePlanAsset* Asset, bool bDefaultToStockPlan)
{
	FollowedMesh = Mesh;
	const USkeletalMesh* NewMeshAsset = Mesh != nullptr ? Mesh->GetSkeletalMeshAsset() : nullptr;
	FollowMeshAsset(NewMeshAsset);

	UPosePlanCompiled* Wanted = Asset != nullptr ? Asset->GetCompiled() : nullptr;
	if (Wanted == nullptr && Asset != nullptr && BrokenAsset.Get() != Asset)
	{
		BrokenAsset = Asset;
		UE_LOG(LogPosePlan, Warning, TEXT("%s plays without %s, which has not compiled."), *DescribeOwner(), *Asset->GetPathName());
	}
	if (Wanted == nullptr && bDefaultToStockPlan)
	{
		if (NewMeshAsset != nullptr && !bHasSoughtStock)
		{
			bHasSoughtStock = true;
			const USkeleton* Skeleton = NewMeshAsset->GetSkeleton();
			Stock.Reset(Skeleton != nullptr ? UPosePlanCompiled::GetStock(*Skeleton) : nullptr);
		}
		Wanted = Stock.Get();
	}
	if (Wanted == Compiled.Get())
	{
		return;
	}

	Rust->end_montages();
	ReceiveReports(Compiled.Get());
	Compiled.Reset(Wanted);
	if (Wanted != nullptr)
	{
		Accept(TEXT("SetPlan"), NAME_None, Rust->set_plan(*Wanted->GetRustPlan().Plan));
		return;
	}
	Rust = poseplan::new_driver();
	HostedClips.Reset();
	++HostedRevision;
}

void FPosePlanDriver::FollowMeshAsset(const USkeletalMesh* NewMeshAsset)
{
	// A component may be empty between two meshes. The old stock plan holds its commands meanwhile.
	if (NewMeshAsset == nullptr || NewMeshAsset == MeshAsset.Get())
	{
		return;
	}
	if (bHasHadMesh)
	{
		Rust->controls().mesh_changed();
	}
	MeshAsset = NewMeshAsset;
	bHasHadMesh = true;
	bHasSoughtStock = false;
}

bool FPosePlanDriver::Find(const TCHAR* Call, EPosePlanPart Part, FName PartName, int32& OutIndex)
{
	if (!Compiled.IsValid())
	{
		return Refuse(Call, TEXT("there is no compiled plan, and no mesh with a skeleton to make the stock plan for"));
	}
	OutIndex = Compiled->Find(Part, PartName);
	if (OutIndex != INDEX_NONE)
	{
		return true;
	}

	constexpr const TCHAR* Kinds[] = {TEXT("bone"), TEXT("curve"), TEXT("parameter"), TEXT("clip"), TEXT("mask"), TEXT("layer"),
		TEXT("slot"), TEXT("pose snapshot"), TEXT("montage"), TEXT("warp window"), TEXT("ground probe")};
	static_assert(UE_ARRAY_COUNT(Kinds) == static_cast<size_t>(EPosePlanPart::Count));
	return Refuse(Call,
		FString::Printf(TEXT("the plan has no %s named '%s'. It has%s"), Kinds[static_cast<int32>(Part)], *PartName.ToString(),
			*PosePlan::ListNames(Compiled->GetNames(Part))));
}

bool FPosePlanDriver::FindSection(const TCHAR* Call, int32 Montage, FName Section, int32& OutIndex)
{
	const TArray<FName>& Sections = Compiled->GetSections(Montage);
	OutIndex = Sections.Find(Section);
	return OutIndex != INDEX_NONE ||
		Refuse(Call,
			FString::Printf(TEXT("'%s' has no section named '%s'. It has%s"),
				*Compiled->GetNames(EPosePlanPart::Montage)[Montage].ToString(), *Section.ToString(), *PosePlan::ListNames(Sections)));
}

bool FPosePlanDriver::SetChoice(const TCHAR* Call, FName Parameter, FName Choice)
{
	int32 Index = INDEX_NONE;
	if (!Find(Call, EPosePlanPart::Parameter, Parameter, Index))
	{
		return false;
	}
	const TArray<FName>& Choices = Compiled->GetChoices(Index);
	const int32 Position = Choices.Find(Choice);
	if (Position == INDEX_NONE)
	{
		return Refuse(Call,
			FString::Printf(
				TEXT("'%s' has no choice named '%s'. It has%s"), *Parameter.ToString(), *Choice.ToString(), *PosePlan::ListNames(Choices)));
	}
	return Accept(Call, Parameter, Rust->controls().set_float(Index, static_cast<float>(Position)));
}

bool FPosePlanDriver::Accept(const TCHAR* Call, FName Subject, poseplan::Status Status)
{
	if (Status == poseplan::Status::Ok)
	{
		return true;
	}
	const FString About = Subject.IsNone() ? FString() : FString::Printf(TEXT(" for '%s'"), *Subject.ToString());
	return Refuse(Call,
		FString::Printf(TEXT("%s%s: %s"), *PosePlan::ToText(poseplan::status_name(Status)), *About,
			*PosePlan::ToText(Rust->controls().last_refusal())));
}

bool FPosePlanDriver::AcceptFromNode(const TCHAR* Call, poseplan::Status Status)
{
	switch (Status)
	{
	case poseplan::Status::Ok:
		return true;
	case poseplan::Status::InvalidValue:
		return Refuse(Call, TEXT("InvalidValue: a step must be a finite time of 0 seconds or more"));
	case poseplan::Status::NotKept:
		return Refuse(Call, TEXT("NotKept: that tick was not recorded, or is more than Past Ticks ago"));
	default:
		return Refuse(Call, PosePlan::ToText(poseplan::status_name(Status)));
	}
}

bool FPosePlanDriver::Refuse(const TCHAR* Call, const FString& Cause)
{
	LastRefusal = FString::Printf(TEXT("%s was refused: %s"), Call, *Cause);
	UE_LOG(LogPosePlan, Warning, TEXT("%s: %s"), *DescribeOwner(), *LastRefusal);
	return false;
}

const FString& FPosePlanDriver::GetLastRefusal() const
{
	return LastRefusal;
}

poseplan::Status FPosePlanDriver::PlayHosted(int32 Layer, const poseplan::Play& How, UAnimSequence& Sequence, uint64_t& OutTrack)
{
	TArray<TArray<uint8>> NotifyNames;
	TArray<poseplan::HostNotify> Notifies;
	for (const FAnimNotifyEvent& Notify : Sequence.Notifies)
	{
		NotifyNames.Add(PosePlan::ToUtf8(Notify.NotifyName.ToString()));
		const PosePlan::FNotifyTimes Times = PosePlan::GetNotifyTimes(Notify);
		Notifies.Add(poseplan::HostNotify{PosePlan::ToSlice(NotifyNames.Last()), Times.Start, Times.Duration});
	}

	const TArray<uint8> ClipName = PosePlan::ToUtf8(Sequence.GetName());
	poseplan::HostClip Clip{};
	Clip.name = PosePlan::ToSlice(ClipName);
	Clip.handle = ++LastHandle;
	Clip.duration = Sequence.GetPlayLength();
	Clip.rate_scale = Sequence.RateScale;
	Clip.is_looping = Sequence.bLoop;
	Clip.additive = PosePlan::GetAdditiveKind(Sequence);

	const poseplan::Status Status = Rust->play_hosted(Layer, How, Clip, PosePlan::ToSlice(Notifies), OutTrack);
	if (Status == poseplan::Status::Ok)
	{
		HostedClips.Add(FPosePlanHostedClip{Clip.handle, TStrongObjectPtr<UAnimSequence>(&Sequence)});
		++HostedRevision;
	}
	return Status;
}

poseplan::Status FPosePlanDriver::PlayLate(
	int32 Layer, const poseplan::Play& How, const FString& ClipId, uint64 Revision, uint64_t& OutTrack)
{
	const poseplan::Binder& Binder = PosePlan::GetLibrary().binder(*Compiled->GetRustPlan().Plan);
	const TArray<uint8> Id = PosePlan::ToUtf8(ClipId);
	const poseplan::Status Status = Rust->play_late(Binder, Layer, How, PosePlan::ToSlice(Id), Revision, OutTrack);
	if (Status == poseplan::Status::Ok)
	{
		MountedAssets = FPosePlanLateClips::Get().Serve(Binder);
	}
	return Status;
}

const TArray<FPosePlanHostedClip>& FPosePlanDriver::GetHostedClips() const
{
	return HostedClips;
}

uint32 FPosePlanDriver::GetHostedRevision() const
{
	return HostedRevision;
}

FString FPosePlanDriver::DescribeOwner() const
{
	return FollowedMesh.IsValid() ? FollowedMesh->GetPathName() : GetPathNameSafe(Component.Get());
}
