// The half of UPosePlanCrowdSubsystem that waits for the frame: its members, its tick and its results.

#include "PosePlanCrowdSubsystem.h"

#include "PosePlanAsset.h"
#include "PosePlanCompiled.h"
#include "PosePlanConvert.h"
#include "PosePlanCrowd.h"
#include "PosePlanCrowdSettings.h"
#include "PosePlanLog.h"
#include "PosePlanStats.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanCrowdSubsystem)

void UPosePlanCrowdSubsystem::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	Crowd = MakeShared<FPosePlanCrowd>();
}

void UPosePlanCrowdSubsystem::Deinitialize()
{
	// An empty one, for whoever still holds the subsystem.
	Crowd = MakeShared<FPosePlanCrowd>();
	Super::Deinitialize();
}

TStatId UPosePlanCrowdSubsystem::GetStatId() const
{
	RETURN_QUICK_DECLARE_CYCLE_STAT(UPosePlanCrowdSubsystem, STATGROUP_PosePlan);
}

void UPosePlanCrowdSubsystem::Tick(float DeltaTime)
{
	Super::Tick(DeltaTime);
	Settle();
	for (const FHeardEvent& Event : Events)
	{
		OnEvent.Broadcast(Event.Character, Event.Name, Event.Layer);
	}
	Events.Reset();
	FollowReloads();
	if (Crowd->GetRust().count() > 0)
	{
		Crowd->Begin(DeltaTime);
	}
}

FPosePlanCrowd& UPosePlanCrowdSubsystem::Settle()
{
	if (Crowd->IsRunning())
	{
		for (int32 Wave = 1; Crowd->IsRunning() && Crowd->Finish(); ++Wave)
		{
			OnWave.Broadcast(Wave);
			Crowd->Resume();
		}
		CollectReports();
	}
	return *Crowd;
}

void UPosePlanCrowdSubsystem::CollectReports()
{
	POSEPLAN_TIME_SCOPE(Reports);
	const poseplan::Crowd& Rust = Crowd->GetRust();
	rust::Vec<uint8> Text;
	poseplan::CrowdReport Report{};
	for (int32 Index = 0; Index < Rust.report_count() && Rust.report(Index, Report, Text) == poseplan::Status::Ok; ++Index)
	{
		const FPosePlanCrowdHandle Character{static_cast<int64>(Report.character)};
		if (Report.is_diagnostic)
		{
			UE_LOG(LogPosePlan, Warning, TEXT("The crowd's character %d: %s"), Character.GetSlot(), *PosePlan::ToText(Text));
		}
		else if (Report.kind == poseplan::EventKind::Point && OnEvent.IsBound())
		{
			const TArray<FName>& Layers = FindCompiled(Character)->GetNames(EPosePlanPart::Layer);
			Events.Add(
				{Character, PosePlan::ToName(PosePlan::ToText(Text)), Layers.IsValidIndex(Report.layer) ? Layers[Report.layer] : FName()});
		}
	}
}

void UPosePlanCrowdSubsystem::FollowReloads()
{
	for (FPosePlanCrowdPlan& Plan : Plans)
	{
		UPosePlanCompiled* Latest = Plan.Asset != nullptr ? Plan.Asset->GetCompiled() : nullptr;
		if (Latest == nullptr || Latest == Plan.Compiled || Latest == Plan.Refused.Get())
		{
			continue;
		}
		if (Crowd->Accept(TEXT("A reload"), Crowd->GetRust().reload(*Plan.Compiled->GetRustPlan().Plan, *Latest->GetRustPlan().Plan)))
		{
			Plan.Compiled = Latest;
		}
		else
		{
			Plan.Refused = Latest;
		}
	}
}

bool UPosePlanCrowdSubsystem::ApplySettings(const UPosePlanCrowdSettings* Settings)
{
	TArray<poseplan::CrowdTier> Tiers;
	for (const FPosePlanCrowdTier& Tier : Settings != nullptr ? Settings->Tiers : TArray<FPosePlanCrowdTier>{FPosePlanCrowdTier()})
	{
		Tiers.Add({Tier.Distance, Tier.MaxCharacters, Tier.LOD, Tier.Interval, Tier.bInterpolate, Tier.ShareWithin});
	}
	const float Hysteresis = Settings != nullptr ? Settings->Hysteresis : 0.0f;
	const float BudgetSeconds = Settings != nullptr ? Settings->BudgetMilliseconds / 1000.0f : 0.0f;
	return Crowd->Accept(TEXT("ApplySettings"), Settle().GetRust().set_tiers(PosePlan::ToSlice(Tiers), Hysteresis, BudgetSeconds));
}

FPosePlanCrowdHandle UPosePlanCrowdSubsystem::AddCharacter(UPosePlanAsset* Plan, float StartSeconds)
{
	if (Plan == nullptr || Plan->GetCompiled() == nullptr)
	{
		FPosePlanCrowd::Refuse(TEXT("AddCharacter"), TEXT("there is no compiled plan"));
		return {};
	}
	poseplan::Crowd& Rust = Settle().GetRust();
	int32 Index = Plans.IndexOfByPredicate([Plan](const FPosePlanCrowdPlan& Known) { return Known.Asset == Plan; });
	if (Index == INDEX_NONE)
	{
		Index = Plans.AddDefaulted();
		Plans[Index].Asset = Plan;
		Plans[Index].Compiled = Plan->GetCompiled();
	}
	uint64_t Id = 0;
	if (!Crowd->Accept(TEXT("AddCharacter"), Rust.add(*Plans[Index].Compiled->GetRustPlan().Plan, StartSeconds, Id)))
	{
		return {};
	}
	const FPosePlanCrowdHandle Character{static_cast<int64>(Id)};
	PlanOfSlot.SetNum(FMath::Max(PlanOfSlot.Num(), Character.GetSlot() + 1));
	PlanOfSlot[Character.GetSlot()] = Index;
	return Character;
}

bool UPosePlanCrowdSubsystem::RemoveCharacter(FPosePlanCrowdHandle Character)
{
	return Crowd->Accept(TEXT("RemoveCharacter"), Settle().GetRust().remove(Character.Id));
}

bool UPosePlanCrowdSubsystem::SetLeader(FPosePlanCrowdHandle Follower, FPosePlanCrowdHandle Leader)
{
	return Crowd->Accept(TEXT("SetLeader"), Settle().GetRust().set_leader(Follower.Id, Leader.Id));
}

bool UPosePlanCrowdSubsystem::Teleport(FPosePlanCrowdHandle Character)
{
	return Crowd->Accept(TEXT("Teleport"), Settle().GetRust().teleport(Character.Id));
}

bool UPosePlanCrowdSubsystem::SetInverseBinds(TConstArrayView<FPosePlanCrowdHandle> Characters, TConstArrayView<FMatrix44f> InverseBinds)
{
	TArray<uint64_t> Ids;
	for (const FPosePlanCrowdHandle Character : Characters)
	{
		Ids.Add(Character.Id);
	}
	const rust::Slice<const PosePlan::FBridgeMatrix> Matrices(
		reinterpret_cast<const PosePlan::FBridgeMatrix*>(InverseBinds.GetData()), InverseBinds.Num());
	return Crowd->Accept(TEXT("SetInverseBinds"), Settle().GetRust().set_skin(PosePlan::ToSlice(Ids), Matrices));
}

TConstArrayView<FMatrix44f> UPosePlanCrowdSubsystem::GetPoseBuffer()
{
	return Settle().GetMatrices();
}

TConstArrayView<FMatrix44f> UPosePlanCrowdSubsystem::GetPose(FPosePlanCrowdHandle Character)
{
	const poseplan::MatrixRange Range = Settle().GetRust().pose_range(Character.Id);
	return Range.count > 0 ? GetPoseBuffer().Slice(static_cast<int32>(Range.first), static_cast<int32>(Range.count))
						   : TConstArrayView<FMatrix44f>();
}

FTransform UPosePlanCrowdSubsystem::GetRootMotion(FPosePlanCrowdHandle Character)
{
	// An unknown character stands still.
	poseplan::Transform Motion{};
	Settle().GetRust().root_motion(Character.Id, Motion);
	return PosePlan::ToTransform(Motion);
}

int32 UPosePlanCrowdSubsystem::GetTier(FPosePlanCrowdHandle Character) const
{
	poseplan::CrowdStanding Standing{};
	return Crowd->GetRust().standing(Character.Id, Standing) == poseplan::Status::Ok ? Standing.tier : INDEX_NONE;
}

FString UPosePlanCrowdSubsystem::ExplainTier(FPosePlanCrowdHandle Character) const
{
	rust::Vec<uint8> Text;
	const bool bIsKnown = Crowd->GetRust().explain_tier(Character.Id, Text) == poseplan::Status::Ok;
	return bIsKnown ? PosePlan::ToText(Text) : FString(TEXT("not in the crowd"));
}

const UPosePlanCompiled* UPosePlanCrowdSubsystem::FindCompiled(FPosePlanCrowdHandle Character) const
{
	return PlanOfSlot.IsValidIndex(Character.GetSlot()) ? Plans[PlanOfSlot[Character.GetSlot()]].Compiled.Get() : nullptr;
}
