#include "PosePlanComponent.h"

#include "Animation/AnimInstance.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "GameFramework/Character.h"
#include "PosePlanAnimInstance.h"
#include "PosePlanAsset.h"
#include "PosePlanConvert.h"
#include "PosePlanDriver.h"
#include "PosePlanOffer.h"
#include "PosePlanWorker.h"
#include "UObject/WeakObjectPtr.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanComponent)

UPosePlanComponent::UPosePlanComponent()
{
	// By this group every mesh has finished its animation work, so a listener may do anything.
	PrimaryComponentTick.TickGroup = TG_PostUpdateWork;
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.bStartWithTickEnabled = false;
	PrimaryComponentTick.bTickEvenWhenPaused = true;
	bTickInEditor = true;
}

void UPosePlanComponent::SetPlan(UPosePlanAsset* NewPlan)
{
	Plan = NewPlan;
	Prepare();
}

UPosePlanAsset* UPosePlanComponent::GetPlan() const
{
	return Plan;
}

void UPosePlanComponent::SetMesh(USkeletalMeshComponent* NewMesh)
{
	if (NewMesh != Mesh)
	{
		Disconnect();
		Mesh = NewMesh;
		bIsMeshPrepared = false;
	}
	Prepare();
}

USkeletalMeshComponent* UPosePlanComponent::GetMesh() const
{
	if (Mesh != nullptr || GetOwner() == nullptr)
	{
		return Mesh;
	}
	const ACharacter* Character = Cast<ACharacter>(GetOwner());
	return Character != nullptr && Character->GetMesh() != nullptr ? Character->GetMesh()
																   : GetOwner()->FindComponentByClass<USkeletalMeshComponent>();
}

float UPosePlanComponent::GetCurveValue(FName Curve) const
{
	const USkeletalMeshComponent* Target = GetMesh();
	const UAnimInstance* Instance = Target != nullptr ? Target->GetAnimInstance() : nullptr;
	return Instance != nullptr ? Instance->GetCurveValue(Curve) : 0.0f;
}

FString UPosePlanComponent::GetExplanation() const
{
	if (const TSharedPtr<FPosePlanWorker> Worker = FindWorker(); Worker.IsValid())
	{
		return Worker->Explain();
	}
	return TEXT("No node has run this component's plan. Its mesh needs PosePlanAnimInstance as its Anim Class, or a PosePlan node.");
}

FString UPosePlanComponent::GetLastRefusal() const
{
	return Driver.IsValid() ? Driver->GetLastRefusal() : FString();
}

void UPosePlanComponent::DispatchReports()
{
	if (!Driver.IsValid())
	{
		return;
	}
	const TWeakObjectPtr<UPosePlanComponent> Self(this);

	// A listener may have destroyed the actor.
	for (FPosePlanReport Report; Self.IsValid() && Driver->TakeReport(Report);)
	{
		switch (Report.Kind)
		{
		case poseplan::ReportKind::Event:
			BroadcastEvent(Report);
			break;
		case poseplan::ReportKind::Diagnostic:
			OnDiagnostic.Broadcast(PosePlan::ToName(Report.Name), Report.Cause, Report.Track);
			break;
		case poseplan::ReportKind::BindFailed:
			OnBindFailed.Broadcast(Report.Track, Report.Name, Report.Code, Report.Cause);
			break;
		case poseplan::ReportKind::FirstPose:
			OnFirstPose.Broadcast(Report.Track, Report.Name);
			break;
		case poseplan::ReportKind::Released:
			break;
		}
	}
}

void UPosePlanComponent::BroadcastEvent(const FPosePlanReport& Report)
{
	const FName EventName = PosePlan::ToName(Report.Name);
	const FName Montage = PosePlan::ToName(Report.Cause);
	switch (Report.Event)
	{
	case poseplan::EventKind::Point:
		OnEvent.Broadcast(EventName, Report.Layer);
		if (Report.Playback.IsValid() && IsValid(this))
		{
			OnMontageEvent.Broadcast(Report.Playback, Montage, EventName, EPosePlanMontageEvent::Point);
		}
		break;
	case poseplan::EventKind::StateBegin:
		OnMontageEvent.Broadcast(Report.Playback, Montage, EventName, EPosePlanMontageEvent::StateBegin);
		break;
	case poseplan::EventKind::StateEnd:
		OnMontageEvent.Broadcast(Report.Playback, Montage, EventName, EPosePlanMontageEvent::StateEnd);
		break;
	case poseplan::EventKind::Branch:
		OnMontageEvent.Broadcast(Report.Playback, Montage, EventName, EPosePlanMontageEvent::Branch);
		break;
	case poseplan::EventKind::BlendingOut:
		OnMontageBlendingOut.Broadcast(Report.Playback, Montage, Report.bInterrupted);
		break;
	case poseplan::EventKind::Ended:
		OnMontageEnded.Broadcast(Report.Playback, Montage, Report.bInterrupted);
		break;
	}
}

void UPosePlanComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	SetComponentTickEnabled(false);
	DispatchReports();
}

void UPosePlanComponent::OnRegister()
{
	Super::OnRegister();
	Connect();
}

void UPosePlanComponent::OnUnregister()
{
	Disconnect();
	Super::OnUnregister();
}

void UPosePlanComponent::BeginPlay()
{
	Super::BeginPlay();
	Prepare();
}

void UPosePlanComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Super::EndPlay(EndPlayReason);
	if (const TSharedPtr<FPosePlanWorker> Worker = FindWorker(); Worker.IsValid())
	{
		Worker->CollectReports();
	}
	if (Driver.IsValid())
	{
		Driver->EndMontages();
		DispatchReports();
	}
}

TSharedPtr<FPosePlanWorker> UPosePlanComponent::FindWorker() const
{
	return Offer.IsValid() ? Offer->GetHolder() : TSharedPtr<FPosePlanWorker>();
}

void UPosePlanComponent::Connect()
{
	if (!Driver.IsValid())
	{
		Driver = MakeShared<FPosePlanDriver>(this);
	}
	if (Offer.IsValid() && Offer->IsStanding())
	{
		return;
	}
	Disconnect();
	if (const USkeletalMeshComponent* Target = GetMesh(); IsValid(Target) && IsValid(this))
	{
		Offer = FPosePlanOffer::Make(*Target, Driver.ToSharedRef());
	}
}

void UPosePlanComponent::Disconnect()
{
	if (Offer.IsValid())
	{
		Offer->Withdraw();
		Offer.Reset();
	}
}

FPosePlanDriver& UPosePlanComponent::Prepare()
{
	Connect();
	USkeletalMeshComponent* Target = GetMesh();

	// A Construction Script also runs in the level being edited, which would save the Anim Class.
	const UWorld* World = Target != nullptr ? Target->GetWorld() : nullptr;
	if (World != nullptr && World->IsGameWorld() && !bIsMeshPrepared && IsValid(this))
	{
		bIsMeshPrepared = true;
		if (!Offer.IsValid())
		{
			Driver->Refuse(TEXT("SetMesh"), FString::Printf(TEXT("another PosePlan component commands %s"), *Target->GetPathName()));
		}
		else if (bSetMissingAnimClass && Target->AnimClass.Get() == nullptr)
		{
			Target->SetAnimInstanceClass(UPosePlanAnimInstance::StaticClass());
		}
		else
		{
			Offer->WarnIfNoBidder();
		}
	}
	Driver->Follow(Target, Plan, true);
	return *Driver;
}
