#include "GameFramework/Actor.h"

#include "Components/SceneComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "MeshAnimation.h"

UWorld* AActor::GetWorld() const
{
	return GetTypedOuter<UWorld>();
}

bool AActor::IsNetMode(ENetMode Mode) const
{
	return GetWorld()->Scenery.NetMode == Mode;
}

const FTransform& AActor::GetActorTransform() const
{
	return RootComponent ? RootComponent->GetComponentTransform() : FTransform::Identity;
}

bool AActor::SetRootComponent(USceneComponent* NewRootComponent)
{
	RootComponent = NewRootComponent;
	return true;
}

bool AActor::SetActorTransform(const FTransform& NewTransform, bool bSweep, FHitResult* OutSweepHitResult, ETeleportType Teleport)
{
	if (!RootComponent)
	{
		return false;
	}
	RootComponent->SetWorldTransform(NewTransform, bSweep, OutSweepHitResult, Teleport);
	return true;
}

UActorComponent* AActor::FindComponent(const UClass* Class) const
{
	check(IsInGameThread());
	const TObjectPtr<UActorComponent>* Found =
		OwnedComponents.FindByPredicate([Class](const UActorComponent* Component) { return Component && Component->IsA(Class); });
	return Found ? Found->Get() : nullptr;
}

void AActor::Start()
{
	bStarted = true;
	for (UActorComponent* Component : TArray<TObjectPtr<UActorComponent>>(OwnedComponents))
	{
		if (Component->IsRegistered())
		{
			Component->Start();
		}
	}
	BeginPlay();
}

bool AActor::Destroy(bool /*bNetForce*/, bool /*bShouldModifyLevel*/)
{
	while (!OwnedComponents.IsEmpty())
	{
		OwnedComponents.Last()->DestroyComponent();
	}
	GetWorld()->Actors.Remove(this);
	MarkAsGarbage();
	return true;
}

UPawnMovementComponent* APawn::GetMovementComponent() const
{
	return FindComponentByClass<UPawnMovementComponent>();
}

FVector APawn::GetVelocity() const
{
	const UPawnMovementComponent* Movement = GetMovementComponent();
	return Movement ? Movement->Velocity : FVector::ZeroVector;
}

ACharacter::ACharacter()
{
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
	CharacterMovement = CreateDefaultSubobject<UCharacterMovementComponent>(TEXT("Movement"));
	Mesh = CreateDefaultSubobject<USkeletalMeshComponent>(TEXT("Mesh"));
	Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPose;
	Mesh->SetupAttachment(RootComponent);
	Mesh->AddTickPrerequisiteComponent(CharacterMovement);
}

UCharacterMovementComponent::UCharacterMovementComponent()
{
	PrimaryComponentTick.bCanEverTick = true;
}

bool UCharacterMovementComponent::IsCrouching() const
{
	return CastChecked<ACharacter>(GetOwner())->bIsCrouched;
}

float UCharacterMovementComponent::GetMaxSpeed() const
{
	if (MovementMode == MOVE_Flying)
	{
		return MaxFlySpeed;
	}
	return IsCrouching() ? MaxWalkSpeedCrouched : MaxWalkSpeed;
}

float UCharacterMovementComponent::GetAnalogInputModifier() const
{
	// A proxy is given no input, whatever its acceleration.
	return GetOwnerRole() == ROLE_SimulatedProxy ? 1.0f : FMath::Min(static_cast<float>(Acceleration.Size()) / MaxAcceleration, 1.0f);
}

void UCharacterMovementComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	if (bRunPhysicsWithNoController && !CastChecked<ACharacter>(GetOwner())->GetMesh()->bOnlyAllowAutonomousTickPose)
	{
		Move(DeltaTime, false);
	}
}

void UCharacterMovementComponent::Move(float DeltaTime, bool bFromNetwork)
{
	ACharacter& Character = *CastChecked<ACharacter>(GetOwner());
	USkeletalMeshComponent& Mesh = *Character.GetMesh();
	const bool bWantsRootMotion = Mesh.IsPlayingRootMotion();
	if ((bFromNetwork || bWantsRootMotion) && StandIn::FMeshAnimation::Of(Mesh).ShouldTickPose(true))
	{
		Mesh.TickPose(DeltaTime, true);
	}

	if (!Character.Input.IsNearlyZero())
	{
		Velocity = Character.Input * GetMaxSpeed();
		Acceleration = Character.Input * MaxAcceleration;
		Character.Input = FVector::ZeroVector;
	}
	const FRootMotionMovementParams Motion = Mesh.ConsumeRootMotion();
	const FTransform Before = Character.GetActorTransform();
	FTransform After = Before;
	After.AddToTranslation(Velocity * DeltaTime);
	if (bWantsRootMotion && Motion.bHasRootMotion && DeltaTime > 0.0f)
	{
		After = Before.GetRelativeTransform(Mesh.GetComponentTransform()) * Motion.GetRootMotionTransform() * Mesh.GetComponentTransform();
		After.NormalizeRotation();
	}
	Character.SetActorTransform(After);
	if (bFromNetwork)
	{
		Mesh.ConditionallyDispatchQueuedAnimEvents();
	}
}
