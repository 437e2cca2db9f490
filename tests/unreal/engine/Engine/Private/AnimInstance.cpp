#include "Animation/AnimInstance.h"

#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimMontage.h"
#include "Animation/Skeleton.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/SkeletalMesh.h"
#include "StandIn/AnimBlueprint.h"

UAnimInstance::UAnimInstance(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
	, bUseMultiThreadedAnimationUpdate(true)
{
}

USkeletalMeshComponent* UAnimInstance::GetSkelMeshComponent() const
{
	return CastChecked<USkeletalMeshComponent>(GetOuter());
}

UWorld* UAnimInstance::GetWorld() const
{
	return HasAnyFlags(RF_ClassDefaultObject) ? nullptr : GetSkelMeshComponent()->GetWorld();
}

FAnimInstanceProxy* UAnimInstance::CreateAnimInstanceProxy()
{
	return new FAnimInstanceProxy(this);
}

void UAnimInstance::DestroyAnimInstanceProxy(FAnimInstanceProxy* InProxy)
{
	delete InProxy;
}

FAnimInstanceProxy& UAnimInstance::Proxy() const
{
	if (!AnimInstanceProxy)
	{
		AnimInstanceProxy = const_cast<UAnimInstance*>(this)->CreateAnimInstanceProxy();
	}
	return *AnimInstanceProxy;
}

FAnimInstanceProxy& UAnimInstance::ProxyAfterWork() const
{
	check(IsInGameThread());
	if (USkeletalMeshComponent* Mesh = Cast<USkeletalMeshComponent>(GetOuter()))
	{
		Mesh->HandleExistingParallelEvaluationTask(true, true);
	}
	return Proxy();
}

void UAnimInstance::BeginDestroy()
{
	// An instance that its mesh replaced gets here without having been uninitialised.
	DeleteMontages();
	if (AnimInstanceProxy)
	{
		DestroyAnimInstanceProxy(AnimInstanceProxy);
		AnimInstanceProxy = nullptr;
	}
	delete BlueprintGraph;
	BlueprintGraph = nullptr;
	Super::BeginDestroy();
}

void UAnimInstance::AddReferencedObjects(UObject* InThis, FReferenceCollector& Collector)
{
	UAnimInstance* This = CastChecked<UAnimInstance>(InThis);
	for (FAnimMontageInstance* Playing : This->MontageInstances)
	{
		Collector.AddReferencedObject(Playing->Montage);
	}
	// The collector sees the properties of a Blueprint's nodes, but not those of a proxy on the heap.
	if (This->BlueprintGraph)
	{
		This->BlueprintGraph->AddReferencedObjects(Collector);
	}
	if (This->AnimInstanceProxy)
	{
		This->AnimInstanceProxy->AddReferencedObjects(This, Collector);
	}
	Super::AddReferencedObjects(InThis, Collector);
}

void UAnimInstance::InitializeAnimation()
{
	UninitializeAnimation();
	USkeletalMesh* Mesh = GetSkelMeshComponent()->GetSkeletalMeshAsset();
	CurrentSkeleton = Mesh ? Mesh->GetSkeleton() : nullptr;
	InvalidateBoneCaches();
	Proxy().Initialize(this);
	NativeInitializeAnimation();
	Proxy().InitializeRootNode();
}

void UAnimInstance::UninitializeAnimation()
{
	NativeUninitializeAnimation();
	ProxyAfterWork().Uninitialize(this);
	DeleteMontages();
	EndNotifyStates();
	NotifyQueue = FAnimNotifyQueue();
	Curves.Empty();
}

void UAnimInstance::ResetDynamics(ETeleportType InTeleportType)
{
	for (FAnimNode_Base* Node : ProxyAfterWork().DynamicResetNodes)
	{
		Node->ResetDynamics(InTeleportType);
	}
}

void UAnimInstance::BeginUpdate(float DeltaSeconds)
{
	bNeedsUpdate = true;
	LastDeltaSeconds = DeltaSeconds;
	NotifyQueue = FAnimNotifyQueue();
	QueuedRootMotion.Reset();
	ProxyAfterWork().PreUpdate(this, DeltaSeconds);
	AdvanceMontages(DeltaSeconds);
	PublishMontages();
	NativeUpdateAnimation(DeltaSeconds);
}

void UAnimInstance::UpdateMontagesOnly(float DeltaSeconds)
{
	LastDeltaSeconds = DeltaSeconds;
	NotifyQueue = FAnimNotifyQueue();
	QueuedRootMotion.Reset();
	ProxyAfterWork().UpdateCounter.Reset();
	AdvanceMontages(DeltaSeconds);
}

void UAnimInstance::UpdateGraph()
{
	Proxy().UpdateAnimation();
}

void UAnimInstance::EndUpdate()
{
	check(IsInGameThread());
	bNeedsUpdate = false;
	Proxy().PostUpdate(this);

	FRootMotionMovementParams& FromGraph = Proxy().ExtractedRootMotion;
	if (FromGraph.bHasRootMotion)
	{
		FTransform Motion = FromGraph.GetRootMotionTransform();
		Motion.NormalizeRotation();
		ExtractedRootMotion.Accumulate(Motion);
		FromGraph.Clear();
	}
	for (const FQueuedRootMotion& Queued : QueuedRootMotion)
	{
		const FAnimInstanceProxy::FSlot* Slot = Proxy().FindSlot(Queued.Slot);
		ExtractedRootMotion.AccumulateWithBlend(Queued.Motion, Slot ? Queued.Weight * Slot->NodeGlobalWeight : 0.0f);
	}
	if (ExtractedRootMotion.bHasRootMotion)
	{
		ExtractedRootMotion.MakeUpToFullWeight();
	}
}

bool UAnimInstance::HasEverUpdated() const
{
	return Proxy().UpdateCounter.HasEverBeenUpdated();
}

void UAnimInstance::InvalidateBoneCaches()
{
	ProxyAfterWork().bBoneCachesInvalidated = true;
}

void UAnimInstance::BeginEvaluate()
{
	ProxyAfterWork().PreEvaluateAnimation(this);
}

void UAnimInstance::Evaluate(FPoseContext& Output)
{
	Proxy().EvaluateAnimation(Output);
}

void UAnimInstance::EndEvaluate(const FBlendedHeapCurve& NewCurves)
{
	Curves.CopyFrom(NewCurves);
	NativePostEvaluateAnimation();
	Proxy().PostEvaluate(this);
}

void UAnimInstance::GatherDebugData(FNodeDebugData& DebugData)
{
	if (FAnimNode_Base* Root = ProxyAfterWork().RootNode)
	{
		Root->GatherDebugData(DebugData);
	}
}

float UAnimInstance::GetCurveValue(FName CurveName) const
{
	float Value = 0.0f;
	GetCurveValue(CurveName, Value);
	return Value;
}

bool UAnimInstance::GetCurveValue(FName CurveName, float& OutValue) const
{
	GetProxyOnAnyThread<FAnimInstanceProxy>();
	bool bFound = false;
	OutValue = Curves.Get(CurveName, bFound, OutValue);
	return bFound;
}

FRootMotionMovementParams UAnimInstance::ConsumeExtractedRootMotion(float Alpha)
{
	check(IsInGameThread());
	checkf(FAnimWeight::IsFullWeight(Alpha), TEXT("The stand-in consumes root motion whole"));
	const FRootMotionMovementParams Motion = ExtractedRootMotion;
	ExtractedRootMotion.Clear();
	return Motion;
}
