#include "PosePlanBenchSquare.h"

#include "Engine/World.h"
#include "PosePlanAsset.h"
#include "PosePlanCrowdSettings.h"

APosePlanBenchSquare::APosePlanBenchSquare()
{
	PrimaryActorTick.bCanEverTick = true;
}

void APosePlanBenchSquare::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	UPosePlanCrowdSubsystem& Crowd = *GetWorld()->GetSubsystem<UPosePlanCrowdSubsystem>();
	if (Near.IsEmpty())
	{
		Populate(Crowd);
	}
	Seconds += DeltaSeconds;
	for (int32 Index = 0; bMatchesMotion && Index < Near.Num(); ++Index)
	{
		// Three steps along an arc, whose bend and pace wander.
		constexpr float StepSeconds = 0.33f;
		const double TurnRate = 60.0 * FMath::Sin(0.7 * Seconds + Index);
		const double Pace = Speed * (0.6 + 0.4 * FMath::Sin(0.3 * Seconds + 2.0 * Index));
		FPosePlanTrajectorySample Sample;
		Trajectory.Reset();
		while (Trajectory.Num() < 3)
		{
			Sample.Time += StepSeconds;
			Sample.Yaw = static_cast<float>(TurnRate * Sample.Time);
			Sample.Position += FRotator(0.0, Sample.Yaw, 0.0).Quaternion().RotateVector(FVector::RightVector) * (Pace * StepSeconds);
			Trajectory.Add(Sample);
		}
		Crowd.SetTrajectory(Near[Index], Trajectory);
	}
}

void APosePlanBenchSquare::Populate(UPosePlanCrowdSubsystem& Crowd)
{
	constexpr int32 NumNear = 200;
	UPosePlanCrowdSettings* Settings = NewObject<UPosePlanCrowdSettings>(this);
	Settings->Tiers.SetNum(3);
	Settings->Tiers[0].MaxCharacters = NumNear;
	Settings->Tiers[1].MaxCharacters = 1800;
	Settings->Tiers[1].Interval = 2;
	Settings->Tiers[2].Interval = 8;
	Crowd.ApplySettings(Settings);
	Crowd.SetViewers({FVector::ZeroVector});

	for (int32 Index = 0; Index < NumCharacters; ++Index)
	{
		// A spiral of even density, and phases spread by the golden ratio.
		const FQuat Around = FRotator(0.0, 137.5 * Index, 0.0).Quaternion();
		const FTransform Placement(Around, Around.RotateVector(FVector::ForwardVector) * (100.0 * FMath::Sqrt(Index + 1.0)));
		const FPosePlanCrowdHandle Character = Crowd.AddCharacter(Index < NumNear ? NearPlan : FarPlan, Index * 618 % 1000 / 500.0f);
		Crowd.SetPlacement(Character, Placement, Around.RotateVector(FVector::RightVector) * Speed);
		if (Index < NumNear)
		{
			Near.Add(Character);
		}
	}
}
