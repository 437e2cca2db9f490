// The part of UPosePlanComponent that commands the plan's own montages, replicates them and rolls them back.

#include "Animation/AnimEnums.h"
#include "Animation/AnimInstance.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Actor.h"
#include "GameFramework/Character.h"
#include "Net/UnrealNetwork.h"
#include "PosePlanCompiled.h"
#include "PosePlanComponent.h"
#include "PosePlanConvert.h"
#include "PosePlanDriver.h"
#include "PosePlanLog.h"
#include "PosePlanWorker.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanMontageTypes)

namespace PosePlan
{
static poseplan::Blend ToBlend(const FPosePlanBlend& Blend)
{
	switch (Blend.Kind)
	{
	case EPosePlanBlendKind::Fade:
		return {poseplan::BlendKind::Fade, Blend.Seconds, poseplan::Easing::Linear};
	case EPosePlanBlendKind::Inertial:
		return {poseplan::BlendKind::Inertial, Blend.Seconds, poseplan::Easing::Linear};
	default:
		return {};
	}
}

static poseplan::Which ToWhich(FPosePlanPlayback Playback)
{
	return {poseplan::WhichKind::Playback, static_cast<uint64_t>(Playback.Id)};
}

template <typename SendType>
static bool SendToPlayback(FPosePlanDriver& Driver, const TCHAR* Call, FPosePlanPlayback Playback, const SendType& Send)
{
	return Driver.Accept(Call, NAME_None, Send(Driver.GetRust().controls(), ToWhich(Playback)));
}

/** The same with up to two sections. A playback that has ended has none to look among, and would ignore any. */
template <typename SendType>
static bool SendSections(
	FPosePlanDriver& Driver, const TCHAR* Call, FPosePlanPlayback Playback, FName Section, FName Next, const SendType& Send)
{
	const int32 Montage = Driver.GetRust().montage_of(ToWhich(Playback).id);
	int32 Index = 0;
	int32 NextIndex = INDEX_NONE;
	const bool bAreKnown = Montage == INDEX_NONE ||
		(Driver.FindSection(Call, Montage, Section, Index) && (Next.IsNone() || Driver.FindSection(Call, Montage, Next, NextIndex)));
	return bAreKnown && Driver.Accept(Call, Section, Send(Driver.GetRust().controls(), ToWhich(Playback), Index, NextIndex));
}
} // namespace PosePlan

bool FPosePlanMontageReplica::NetSerialize(FArchive& Ar, UPackageMap* /*Map*/, bool& bOutSuccess)
{
	// Far more than any replica has, and little enough to allocate on a stranger's word.
	constexpr uint16 MostBytes = 1024;
	uint16 Count = static_cast<uint16>(FMath::Min(Bytes.Num(), MostBytes + 1));
	Ar << Count;
	if (Count > MostBytes)
	{
		Ar.SetError();
	}
	else
	{
		Bytes.SetNumZeroed(Count);
		Ar.Serialize(Bytes.GetData(), Count);
	}
	bOutSuccess = !Ar.IsError();
	return true;
}

FPosePlanPlayback UPosePlanComponent::PlayMontage(FName Montage, const FPosePlanMontageSettings& Settings)
{
	const TCHAR* Call = TEXT("PlayMontage");
	poseplan::PlayMontage How = poseplan::default_play_montage(INDEX_NONE);
	How.rate = Settings.Rate;
	How.has_start = Settings.bUseStartTime;
	How.start = Settings.StartTime;
	How.blend_in = PosePlan::ToBlend(Settings.BlendIn);
	How.blend_out = PosePlan::ToBlend(Settings.BlendOut);
	How.is_paused = Settings.bStartPaused;

	uint64_t Id = 0;
	if (Prepare().Find(Call, EPosePlanPart::Montage, Montage, How.montage) &&
		(Settings.Slot.IsNone() || Driver->Find(Call, EPosePlanPart::Slot, Settings.Slot, How.slot)) &&
		(Settings.Section.IsNone() || Driver->FindSection(Call, How.montage, Settings.Section, How.section)) &&
		Driver->Accept(Call, Montage, Driver->GetRust().play_montage(How, Id)))
	{
		WarnIfRootMotionIsDropped(How.montage);
	}
	FPosePlanPlayback Started;
	Started.Id = static_cast<int64>(Id);
	return Started;
}

void UPosePlanComponent::WarnIfRootMotionIsDropped(int32 Montage)
{
	poseplan::MontageInfo Info{};
	Driver->GetCompiled()->GetRustPlan().Plan->montage(Montage, Info);
	const UAnimInstance* Instance = GetMesh() != nullptr ? GetMesh()->GetAnimInstance() : nullptr;
	if (Info.has_root_motion && !bSteppedByGame && !bHasWarnedOfRootMotion && Cast<ACharacter>(GetOwner()) != nullptr &&
		Instance != nullptr && Instance->RootMotionMode == ERootMotionMode::RootMotionFromMontagesOnly)
	{
		bHasWarnedOfRootMotion = true;
		UE_LOG(LogPosePlan, Warning,
			TEXT("%s plays a plan's montage in place: Root Motion From Montages Only takes only the engine's montages. ")
				TEXT("Set its Root Motion Mode to Root Motion From Everything, or to Ignore Root Motion if that is meant."),
			*GetMesh()->GetPathName());
	}
}

bool UPosePlanComponent::StopMontage(FPosePlanPlayback Playback, const FPosePlanBlend& Blend)
{
	return PosePlan::SendToPlayback(Prepare(), TEXT("StopMontage"), Playback,
		[&](poseplan::Controls& Controls, poseplan::Which Which) { return Controls.stop_montage(Which, PosePlan::ToBlend(Blend)); });
}

bool UPosePlanComponent::StopSlot(FName Slot, const FPosePlanBlend& Blend)
{
	const TCHAR* Call = TEXT("StopSlot");
	FPosePlanDriver& Prepared = Prepare();
	int32 Index = 0;
	if (!Slot.IsNone() && !Prepared.Find(Call, EPosePlanPart::Slot, Slot, Index))
	{
		return false;
	}
	const poseplan::Which Which{Slot.IsNone() ? poseplan::WhichKind::All : poseplan::WhichKind::Slot, static_cast<uint64_t>(Index)};
	return Prepared.Accept(Call, Slot, Prepared.GetRust().controls().stop_montage(Which, PosePlan::ToBlend(Blend)));
}

bool UPosePlanComponent::JumpToSection(FPosePlanPlayback Playback, FName Section)
{
	return PosePlan::SendSections(Prepare(), TEXT("JumpToSection"), Playback, Section, NAME_None,
		[](poseplan::Controls& Controls, poseplan::Which Which, int32 Index, int32 /*Next*/)
	{ return Controls.jump_to_section(Which, Index); });
}

bool UPosePlanComponent::SetNextSection(FPosePlanPlayback Playback, FName Section, FName NextSection)
{
	return PosePlan::SendSections(Prepare(), TEXT("SetNextSection"), Playback, Section, NextSection,
		[](poseplan::Controls& Controls, poseplan::Which Which, int32 Index, int32 Next)
	{ return Controls.set_next_section(Which, Index, Next); });
}

bool UPosePlanComponent::SetMontagePosition(FPosePlanPlayback Playback, float Seconds)
{
	return PosePlan::SendToPlayback(Prepare(), TEXT("SetMontagePosition"), Playback,
		[&](poseplan::Controls& Controls, poseplan::Which Which) { return Controls.set_montage_position(Which, Seconds); });
}

bool UPosePlanComponent::SetMontageRate(FPosePlanPlayback Playback, float Rate)
{
	return PosePlan::SendToPlayback(Prepare(), TEXT("SetMontageRate"), Playback,
		[&](poseplan::Controls& Controls, poseplan::Which Which) { return Controls.set_montage_rate(Which, Rate); });
}

bool UPosePlanComponent::SetMontagePaused(FPosePlanPlayback Playback, bool bPaused)
{
	return PosePlan::SendToPlayback(Prepare(), TEXT("SetMontagePaused"), Playback,
		[&](poseplan::Controls& Controls, poseplan::Which Which) { return Controls.set_montage_paused(Which, bPaused); });
}

TArray<FPosePlanMontageStatus> UPosePlanComponent::GetMontages() const
{
	const TSharedPtr<FPosePlanWorker> Worker = FindWorker();
	return Worker.IsValid() ? Worker->GetPlaybacks() : TArray<FPosePlanMontageStatus>();
}

bool UPosePlanComponent::SetWarpTarget(FName Window, const FTransform& Goal, EPosePlanSpace Space)
{
	const TCHAR* Call = TEXT("SetWarpTarget");
	int32 Index = INDEX_NONE;
	if (!Prepare().Find(Call, EPosePlanPart::Warp, Window, Index))
	{
		return false;
	}

	// A character's mesh is usually turned a quarter from the way that its actor faces.
	FTransform MeshGoal = Goal;
	if (Space == EPosePlanSpace::World && GetOwner() != nullptr && GetMesh() != nullptr)
	{
		MeshGoal.SetRotation(Goal.GetRotation() * GetOwner()->GetActorQuat().Inverse() * GetMesh()->GetComponentTransform().GetRotation());
	}
	return Driver->Accept(Call, Window, Driver->GetRust().set_warp_target(Index, PosePlan::ToWide(MeshGoal), PosePlan::ToSpace(Space)));
}

bool UPosePlanComponent::ClearWarpTarget(FName Window)
{
	const TCHAR* Call = TEXT("ClearWarpTarget");
	int32 Index = INDEX_NONE;
	return Prepare().Find(Call, EPosePlanPart::Warp, Window, Index) &&
		Driver->Accept(Call, Window, Driver->GetRust().clear_warp_target(Index));
}

void UPosePlanComponent::GetRootVelocity(FVector& Linear, FVector& Angular) const
{
	const TSharedPtr<FPosePlanWorker> Worker = FindWorker();
	const poseplan::RootVelocity Velocity = Worker.IsValid() ? Worker->GetRootVelocity() : poseplan::RootVelocity{};
	Linear = PosePlan::ToVector(Velocity.linear);
	Angular = PosePlan::ToVector(Velocity.angular);
}

FPosePlanMontageReplica UPosePlanComponent::GetMontageReplica() const
{
	const TSharedPtr<FPosePlanWorker> Worker = FindWorker();
	return Worker.IsValid() ? Worker->GetReplica() : FPosePlanMontageReplica();
}

bool UPosePlanComponent::CorrectMontages(const FPosePlanMontageReplica& Replica, float Age)
{
	FPosePlanDriver& Prepared = Prepare();
	return Replica.Bytes.IsEmpty() ||
		Prepared.Accept(TEXT("CorrectMontages"), NAME_None,
			Prepared.GetRust().correct_montages(PosePlan::ToSlice(Replica.Bytes), Age, ReplicaTolerance));
}

void UPosePlanComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);

	// The owning client predicts, and the server's past would only pull it back.
	DOREPLIFETIME_CONDITION(UPosePlanComponent, MontageReplica, COND_SimulatedOnly);
}

void UPosePlanComponent::OnRep_MontageReplica()
{
	// It is as old as the movement that comes with it, so the two agree as they are.
	CorrectMontages(MontageReplica, 0.0f);
}

TSharedPtr<FPosePlanWorker> UPosePlanComponent::RequireWorker(const TCHAR* Call)
{
	FPosePlanDriver& Prepared = Prepare();
	TSharedPtr<FPosePlanWorker> Worker = FindWorker();
	if (!Worker.IsValid() || Prepared.GetCompiled() == nullptr || GetMesh() == nullptr)
	{
		Prepared.Refuse(Call, TEXT("no node runs this component's plan yet"));
		return nullptr;
	}
	Worker->CatchUp(*GetMesh());
	return Worker;
}

bool UPosePlanComponent::SaveState(TArray<uint8>& OutBytes, bool bWithPoseHistory)
{
	OutBytes.Reset();
	const TSharedPtr<FPosePlanWorker> Worker = RequireWorker(TEXT("SaveState"));
	return Worker.IsValid() && Driver->AcceptFromNode(TEXT("SaveState"), Worker->Save(bWithPoseHistory, OutBytes));
}

bool UPosePlanComponent::RestoreState(TConstArrayView<uint8> Bytes)
{
	const TSharedPtr<FPosePlanWorker> Worker = RequireWorker(TEXT("RestoreState"));
	return Worker.IsValid() && Driver->Accept(TEXT("RestoreState"), NAME_None, Worker->Restore(Bytes));
}

bool UPosePlanComponent::SimulateStep(uint64 Tick, float Seconds, TOptional<FTransform>& OutRootMotion, bool bWantsPose)
{
	OutRootMotion.Reset();
	const TSharedPtr<FPosePlanWorker> Worker = RequireWorker(TEXT("SimulateStep"));
	return Worker.IsValid() &&
		Driver->AcceptFromNode(TEXT("SimulateStep"), Worker->Simulate(*GetMesh(), Tick, Seconds, bWantsPose, OutRootMotion));
}

bool UPosePlanComponent::GetPastBones(uint64 Tick, TConstArrayView<FName> Bones, TArray<FTransform>& OutTransforms)
{
	const TCHAR* Call = TEXT("GetPastBones");
	OutTransforms.Reset();
	const TSharedPtr<FPosePlanWorker> Worker = RequireWorker(Call);
	TArray<int32> Indices;
	for (const FName& Bone : Bones)
	{
		if (!Worker.IsValid() || !Driver->Find(Call, EPosePlanPart::Bone, Bone, Indices.AddDefaulted_GetRef()))
		{
			return false;
		}
	}
	return Worker.IsValid() && Driver->AcceptFromNode(Call, Worker->GetPastBones(Tick, Indices, OutTransforms));
}
