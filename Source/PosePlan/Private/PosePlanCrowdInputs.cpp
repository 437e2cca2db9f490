// The half of UPosePlanCrowdSubsystem that sets the next frame's inputs, and never waits.

#include "PosePlanCompiled.h"
#include "PosePlanConvert.h"
#include "PosePlanCrowd.h"
#include "PosePlanCrowdSubsystem.h"

namespace PosePlan
{
/** Sends one command to a character's controls. */
template <typename SendType>
static bool SendToMember(FPosePlanCrowd& Crowd, const TCHAR* Call, FPosePlanCrowdHandle Character, const SendType& Send)
{
	poseplan::Controls& Controls = Crowd.GetRust().controls(Character.Id);
	const poseplan::Status Status = Send(Controls);
	return Status == poseplan::Status::Ok ||
		FPosePlanCrowd::Refuse(Call, ToText(Status == poseplan::Status::NoPlan ? Crowd.GetRust().last_refusal() : Controls.last_refusal()));
}

static bool FindInPlan(const TCHAR* Call, const UPosePlanCompiled* Plan, EPosePlanPart Part, FName PartName, int32& OutIndex)
{
	OutIndex = Plan != nullptr ? Plan->Find(Part, PartName) : INDEX_NONE;
	return OutIndex != INDEX_NONE ||
		FPosePlanCrowd::Refuse(Call, FString::Printf(TEXT("the character has no plan with '%s' in it"), *PartName.ToString()));
}

static bool HasOneEach(const TCHAR* Call, int32 NumCharacters, int32 NumValues)
{
	return NumCharacters == NumValues ||
		FPosePlanCrowd::Refuse(Call, FString::Printf(TEXT("there are %d values for %d characters"), NumValues, NumCharacters));
}
} // namespace PosePlan

bool UPosePlanCrowdSubsystem::SetViewers(const TArray<FVector>& Locations)
{
	TArray<std::array<double, 3>, TInlineAllocator<4>> Viewers;
	for (const FVector& Location : Locations)
	{
		Viewers.Add(PosePlan::ToWide(Location));
	}
	return Crowd->Accept(TEXT("SetViewers"), Crowd->GetRust().set_viewers(PosePlan::ToSlice(Viewers)));
}

bool UPosePlanCrowdSubsystem::SetLocations(const TArray<FPosePlanCrowdHandle>& Characters, const TArray<FVector>& Locations)
{
	bool bIsAccepted = PosePlan::HasOneEach(TEXT("SetLocations"), Characters.Num(), Locations.Num());
	for (int32 Index = 0; bIsAccepted && Index < Characters.Num(); ++Index)
	{
		const uint64_t Id = Characters[Index].Id;
		const std::array<double, 3> Position = PosePlan::ToWide(Locations[Index]);
		bIsAccepted = Crowd->Accept(TEXT("SetLocations"), Crowd->GetRust().set_positions({&Id, 1}, {&Position, 1}));
	}
	return bIsAccepted;
}

bool UPosePlanCrowdSubsystem::SetPlacement(FPosePlanCrowdHandle Character, const FTransform& Transform, FVector Velocity)
{
	const uint64_t Id = Character.Id;
	poseplan::OwnerState Owner = poseplan::default_owner_state();
	Owner.component = PosePlan::ToWide(Transform);
	Owner.velocity = PosePlan::ToWide(Velocity);
	Owner.movement.top_speed = Velocity.Size();
	return Crowd->Accept(TEXT("SetPlacement"), Crowd->GetRust().set_owners({&Id, 1}, {&Owner, 1}));
}

bool UPosePlanCrowdSubsystem::SetImportance(FPosePlanCrowdHandle Character, float Importance)
{
	return Crowd->Accept(TEXT("SetImportance"), Crowd->GetRust().set_importance(Character.Id, Importance));
}

bool UPosePlanCrowdSubsystem::SetFloats(FName Parameter, const TArray<FPosePlanCrowdHandle>& Characters, const TArray<float>& Values)
{
	const TCHAR* Call = TEXT("SetFloats");
	bool bIsAccepted = PosePlan::HasOneEach(Call, Characters.Num(), Values.Num());
	const UPosePlanCompiled* Previous = nullptr;
	int32 Found = INDEX_NONE;
	for (int32 Index = 0; bIsAccepted && Index < Characters.Num(); ++Index)
	{
		const uint64_t Id = Characters[Index].Id;
		const UPosePlanCompiled* Plan = FindCompiled(Characters[Index]);
		bIsAccepted = ((Index > 0 && Plan == Previous) || PosePlan::FindInPlan(Call, Plan, EPosePlanPart::Parameter, Parameter, Found)) &&
			Crowd->Accept(Call, Crowd->GetRust().set_floats(Found, {&Id, 1}, {&Values[Index], 1}));
		Previous = Plan;
	}
	return bIsAccepted;
}

bool UPosePlanCrowdSubsystem::SetVector(FPosePlanCrowdHandle Character, FName Parameter, FVector Value)
{
	int32 Index = INDEX_NONE;
	return PosePlan::FindInPlan(TEXT("SetVector"), FindCompiled(Character), EPosePlanPart::Parameter, Parameter, Index) &&
		PosePlan::SendToMember(*Crowd, TEXT("SetVector"), Character,
			[&](poseplan::Controls& Controls) { return Controls.set_vector(Index, PosePlan::ToBridge(Value)); });
}

bool UPosePlanCrowdSubsystem::SetTrajectory(FPosePlanCrowdHandle Character, const TArray<FPosePlanTrajectorySample>& Samples)
{
	const PosePlan::FTrajectory Converted = PosePlan::ToBridge(Samples);
	return PosePlan::SendToMember(*Crowd, TEXT("SetTrajectory"), Character,
		[&](poseplan::Controls& Controls) { return Controls.set_trajectory(PosePlan::ToSlice(Converted)); });
}

bool UPosePlanCrowdSubsystem::PlayMontage(FPosePlanCrowdHandle Character, FName Montage)
{
	int32 Index = INDEX_NONE;
	uint64_t Playback = 0;
	return PosePlan::FindInPlan(TEXT("PlayMontage"), FindCompiled(Character), EPosePlanPart::Montage, Montage, Index) &&
		PosePlan::SendToMember(*Crowd, TEXT("PlayMontage"), Character,
			[&](poseplan::Controls& Controls) { return Controls.play_montage(poseplan::default_play_montage(Index), Playback); });
}
