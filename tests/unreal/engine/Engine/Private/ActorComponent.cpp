#include "Components/ActorComponent.h"

#include "Components/SceneComponent.h"
#include "GameFramework/Actor.h"

UActorComponent::UActorComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
}

AActor* UActorComponent::GetOwner() const
{
	return GetTypedOuter<AActor>();
}

UWorld* UActorComponent::GetWorld() const
{
	return GetOwner() ? GetOwner()->GetWorld() : nullptr;
}

ENetRole UActorComponent::GetOwnerRole() const
{
	return GetOwner() ? GetOwner()->GetLocalRole() : ROLE_None;
}

void UActorComponent::PostInitProperties()
{
	Super::PostInitProperties();
	if (AActor* Owner = GetOwner())
	{
		Owner->OwnedComponents.AddUnique(this);
	}
}

void UActorComponent::RegisterComponent()
{
	check(IsInGameThread());
	if (!ensureMsgf(GetWorld(), TEXT("A component registers with the world of its owner, and this one has none")))
	{
		return;
	}
	Register();
	if (GetOwner()->bStarted)
	{
		Start();
	}
}

void UActorComponent::Register()
{
	if (!bRegistered)
	{
		OnRegister();
		checkf(bRegistered, TEXT("OnRegister must call its base"));
	}
}

void UActorComponent::Start()
{
	if (!bHasBegunPlay)
	{
		bTickEnabled = bTickEnabled || PrimaryComponentTick.bStartWithTickEnabled;
		BeginPlay();
		checkf(bHasBegunPlay, TEXT("BeginPlay must call its base"));
	}
}

void UActorComponent::UnregisterComponent()
{
	check(IsInGameThread());
	if (bRegistered)
	{
		OnUnregister();
		checkf(!bRegistered, TEXT("OnUnregister must call its base"));
	}
}

void UActorComponent::Stop()
{
	if (bHasBegunPlay)
	{
		EndPlay(EEndPlayReason::Destroyed);
	}
	UnregisterComponent();
}

void UActorComponent::DestroyComponent(bool /*bPromoteChildren*/)
{
	Stop();
	if (AActor* Owner = GetOwner())
	{
		Owner->OwnedComponents.Remove(this);
	}
	MarkAsGarbage();
}

void UActorComponent::BeginDestroy()
{
	Stop();
	Super::BeginDestroy();
}

void UActorComponent::TickComponent(float, ELevelTick, FActorComponentTickFunction*)
{
	check(IsInGameThread() && bRegistered);
}

void UActorComponent::SetComponentTickEnabled(bool bEnabled)
{
	check(IsInGameThread());
	bTickEnabled = bEnabled;
}

void UActorComponent::AddTickPrerequisiteComponent(UActorComponent* PrerequisiteComponent)
{
	Prerequisites.AddUnique(PrerequisiteComponent);
}

void USceneComponent::SetupAttachment(USceneComponent* InParent, FName /*InSocketName*/)
{
	Parent = InParent;
	InParent->Children.Add(this);
	SetRelativeTransform(Relative);
}

void USceneComponent::SetWorldTransform(const FTransform& NewTransform, bool bSweep, FHitResult* OutSweepHitResult, ETeleportType Teleport)
{
	SetRelativeTransform(
		Parent.IsValid() ? NewTransform.GetRelativeTransform(Parent->ComponentToWorld) : NewTransform, bSweep, OutSweepHitResult, Teleport);
}

void USceneComponent::SetRelativeTransform(
	const FTransform& NewTransform, bool /*bSweep*/, FHitResult* /*OutSweepHitResult*/, ETeleportType Teleport)
{
	check(IsInGameThread());
	Relative = NewTransform;
	ComponentToWorld = Parent.IsValid() ? Relative * Parent->ComponentToWorld : Relative;
	OnMoved(Teleport);
	for (const TWeakObjectPtr<USceneComponent>& Child : Children)
	{
		if (Child.IsValid())
		{
			Child->SetRelativeTransform(Child->Relative, false, nullptr, Teleport);
		}
	}
}
