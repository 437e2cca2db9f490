#include "PosePlanOwner.h"

#include "CollisionQueryParams.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "PosePlanComponent.h"
#include "PosePlanConvert.h"
#include "PosePlanEngineCalls.h"

namespace PosePlan
{
static const UPosePlanComponent& SettingsOf(const UPosePlanComponent* Component)
{
	return Component != nullptr ? *Component : *UPosePlanComponent::StaticClass()->GetDefaultObject<UPosePlanComponent>();
}

static bool TraceDown(
	const USkeletalMeshComponent& Mesh, const UPosePlanComponent& Settings, const FVector& Start, double Length, FHitResult& OutHit)
{
	static const FName Tag(TEXT("PosePlanGround"));
	const FCollisionQueryParams Query(Tag, /*bTraceComplex*/ false, Mesh.GetOwner());
	const UWorld* World = Mesh.GetWorld();

	// A trace that starts inside a wall has found no ground.
	return World != nullptr &&
		World->LineTraceSingleByChannel(OutHit, Start, Start - FVector(0.0, 0.0, Length), Settings.GroundChannel, Query) &&
		OutHit.IsValidBlockingHit();
}

static double MeasureGroundDistance(const USkeletalMeshComponent& Mesh, const UPosePlanComponent& Settings, const ACharacter& Character)
{
	constexpr double Farthest = 10000.0;

	// From the capsule, since only some machines smooth the mesh.
	const FVector Centre = Character.GetActorLocation();
	const double HalfHeight = Character.GetSimpleCollisionHalfHeight();
	FHitResult Hit;
	return TraceDown(Mesh, Settings, Centre, HalfHeight + Farthest, Hit) ? FMath::Max(Centre.Z - HalfHeight - Hit.ImpactPoint.Z, 0.0)
																		 : Farthest;
}

static FVector GetForward(const USkeletalMeshComponent& Mesh, const AActor& Actor, const ACharacter* Character)
{
	// An actor that is only its mesh says nothing of how that was modelled. Unreal's own face +Y.
	if (Actor.GetRootComponent() == &Mesh)
	{
		return FVector::RightVector;
	}

	// A proxy's capsule turns in steps, and its mesh follows smoothly.
	if (Character != nullptr && Character->GetMesh() == &Mesh && Actor.GetLocalRole() == ROLE_SimulatedProxy)
	{
		return Character->GetBaseRotationOffset().UnrotateVector(FVector::ForwardVector);
	}
	return Mesh.GetComponentTransform().GetRotation().UnrotateVector(Actor.GetActorForwardVector());
}

static double GetTopSpeed(const ACharacter& Character, const UCharacterMovementComponent& Movement)
{
	if (Character.GetLocalRole() != ROLE_SimulatedProxy)
	{
		return Movement.GetMaxSpeed() * Movement.GetAnalogInputModifier();
	}
	const double Acceleration = Movement.GetCurrentAcceleration().Size();
	if (IsMadeUpAcceleration(Acceleration))
	{
		return FVector(Movement.Velocity.X, Movement.Velocity.Y, 0.0).Size();
	}
	return Movement.GetMaxSpeed() * Acceleration / FMath::Max<double>(FMath::Max<double>(Movement.GetMaxAcceleration(), 1.0), Acceleration);
}

static poseplan::Movement ReadMovement(const ACharacter& Character, const UCharacterMovementComponent& Movement, float StepSeconds)
{
	const float BrakingFriction = Movement.bUseSeparateBrakingFriction ? Movement.BrakingFriction : Movement.GroundFriction;
	poseplan::Movement Read{};
	Read.top_speed = GetTopSpeed(Character, Movement);
	Read.friction = Movement.GroundFriction;
	Read.braking_friction = BrakingFriction * Movement.BrakingFrictionFactor;
	Read.braking = Movement.GetMaxBrakingDeceleration();
	Read.gravity = -Movement.GetGravityZ();
	Read.step = StepSeconds > 0.0f ? StepSeconds : GetFrameSeconds(Character);
	return Read;
}
} // namespace PosePlan

poseplan::Owner PosePlan::ReadOwner(
	const USkeletalMeshComponent& Mesh, const UPosePlanComponent* Component, const poseplan::OwnerNeeds& Needs, float StepSeconds)
{
	poseplan::Owner Owner{};
	Owner.component = ToWide(Mesh.GetComponentTransform());
	Owner.lod = Mesh.GetPredictedLODLevel();
	const AActor* Actor = Needs.motion ? Mesh.GetOwner() : nullptr;
	if (Actor == nullptr)
	{
		return Owner;
	}

	const ACharacter* Character = Cast<ACharacter>(Actor);
	Owner.velocity = ToWide(Actor->GetVelocity());
	if (Needs.forward)
	{
		Owner.forward = ToWide(GetForward(Mesh, *Actor, Character));
	}
	const UCharacterMovementComponent* Movement = Character != nullptr ? Character->GetCharacterMovement() : nullptr;
	if (Movement == nullptr)
	{
		return Owner;
	}

	FVector Acceleration = Movement->GetCurrentAcceleration();
	Owner.is_falling = Movement->IsFalling();
	Owner.is_crouching = Movement->IsCrouching();
	if (Owner.is_falling && Actor->GetLocalRole() == ROLE_SimulatedProxy)
	{
		// What the engine makes up follows the velocity, but a fall is no input.
		Acceleration.Z = 0.0;
	}
	Owner.acceleration = ToWide(Acceleration);
	if (Needs.movement)
	{
		Owner.movement = ReadMovement(*Character, *Movement, StepSeconds);
	}
	if (Needs.ground_distance && Owner.is_falling)
	{
		Owner.ground_distance = MeasureGroundDistance(Mesh, SettingsOf(Component), *Character);
	}
	return Owner;
}

void PosePlan::TraceUnderFeet(
	const USkeletalMeshComponent& Mesh, const UPosePlanComponent* Component, const TArray<FName>& Feet, poseplan::Controls& Controls)
{
	const UPosePlanComponent& Settings = SettingsOf(Component);
	const AActor* Actor = Mesh.GetOwner();
	const bool bTraces = Settings.bTraceUnderFeet && Mesh.bRecentlyRendered && (Actor == nullptr || !Actor->IsNetMode(NM_DedicatedServer));
	const FTransform& Placement = Mesh.GetComponentTransform();
	const double Reach = Settings.FootTraceReach * FMath::Abs(Placement.GetScale3D().Z);
	for (int32 Probe = 0; Probe < Feet.Num(); ++Probe)
	{
		poseplan::GroundHit Ground{};
		if (const int32 Bone = bTraces ? Mesh.GetBoneIndex(Feet[Probe]) : INDEX_NONE; Bone != INDEX_NONE)
		{
			// Not from the foot's own height, which the last hit has moved.
			FVector Start = Mesh.GetBoneTransform(Bone).GetTranslation();
			Start.Z = Placement.GetTranslation().Z + Reach;
			if (FHitResult Hit; TraceDown(Mesh, Settings, Start, 2.0 * Reach, Hit))
			{
				Ground = {true, ToWide(Hit.ImpactPoint), ToWide(Hit.ImpactNormal)};
			}
		}

		// Only a hit that is not finite is refused, and the last one then holds.
		Controls.set_ground(Probe, Ground);
	}
}
