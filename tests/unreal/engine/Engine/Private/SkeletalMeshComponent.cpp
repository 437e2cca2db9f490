#include "Components/SkeletalMeshComponent.h"

#include "Animation/AnimInstance.h"
#include "Animation/PoseSnapshot.h"
#include "Engine/SkeletalMesh.h"
#include "MeshAnimation.h"

USkeletalMeshComponent::USkeletalMeshComponent()
	: Animation(new StandIn::FMeshAnimation(*this))
{
	PrimaryComponentTick.bCanEverTick = true;
}

USkeletalMeshComponent::~USkeletalMeshComponent()
{
	delete Animation;
}

void USkeletalMeshComponent::OnRegister()
{
	Super::OnRegister();
	InitAnim(true);
}

void USkeletalMeshComponent::OnUnregister()
{
	Animation->FinishWork();
	if (AnimScriptInstance)
	{
		AnimScriptInstance->UninitializeAnimation();
	}
	Super::OnUnregister();
}

void USkeletalMeshComponent::OnMoved(ETeleportType Teleport)
{
	if (Teleport != ETeleportType::None)
	{
		ResetAnimInstanceDynamics(Teleport);
	}
}

void USkeletalMeshComponent::SetSkeletalMesh(USkeletalMesh* NewMesh, bool bReinitPose)
{
	if (NewMesh != SkeletalMesh.Get())
	{
		Animation->FinishWork();
		SkeletalMesh = NewMesh;
		InitAnim(bReinitPose);
	}
}

void USkeletalMeshComponent::SetAnimInstanceClass(UClass* NewClass)
{
	Animation->SetClass(NewClass, nullptr);
}

void USkeletalMeshComponent::InitAnim(bool bForceReinit)
{
	Animation->Initialize(bForceReinit);
}

void USkeletalMeshComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	Animation->Tick(DeltaTime);
	if (!ThisTickFunction)
	{
		Animation->FinishWork();
	}
}

void USkeletalMeshComponent::TickPose(float DeltaTime, bool bNeedsValidRootMotion)
{
	Animation->TickPose(DeltaTime, bNeedsValidRootMotion);
}

void USkeletalMeshComponent::TickAnimation(float DeltaTime, bool bNeedsValidRootMotion)
{
	Animation->Update(DeltaTime, bNeedsValidRootMotion);
}

void USkeletalMeshComponent::RefreshBoneTransforms(FActorComponentTickFunction* TickFunction)
{
	Animation->Refresh(TickFunction != nullptr);
}

void USkeletalMeshComponent::ConditionallyDispatchQueuedAnimEvents()
{
	Animation->DispatchNotifies();
}

bool USkeletalMeshComponent::HandleExistingParallelEvaluationTask(bool bBlockOnTask, bool bPerformPostAnimEvaluation)
{
	checkf(bBlockOnTask && bPerformPostAnimEvaluation, TEXT("The stand-in always finishes the task"));
	return Animation->FinishWork();
}

TArray<FTransform> USkeletalMeshComponent::GetBoneSpaceTransforms()
{
	Animation->FinishWork();
	return Animation->BoneSpaceTransforms;
}

int32 USkeletalMeshComponent::GetBoneIndex(FName BoneName) const
{
	return SkeletalMesh ? SkeletalMesh->GetRefSkeleton().FindBoneIndex(BoneName) : INDEX_NONE;
}

FTransform USkeletalMeshComponent::GetBoneTransform(int32 BoneIndex) const
{
	check(IsInGameThread());
	FTransform Placed = FTransform::Identity;
	for (int32 Bone = BoneIndex; Animation->BoneSpaceTransforms.IsValidIndex(Bone);
		Bone = SkeletalMesh->GetRefSkeleton().GetParentIndex(Bone))
	{
		Placed = Placed * Animation->BoneSpaceTransforms[Bone];
	}
	return Placed * GetComponentTransform();
}

void USkeletalMeshComponent::SnapshotPose(FPoseSnapshot& Snapshot)
{
	Snapshot = FPoseSnapshot();
	if (SkeletalMesh)
	{
		Snapshot.LocalTransforms = GetBoneSpaceTransforms();
		for (int32 Bone = 0; Bone < Snapshot.LocalTransforms.Num(); ++Bone)
		{
			Snapshot.BoneNames.Add(SkeletalMesh->GetRefSkeleton().GetBoneName(Bone));
		}
		Snapshot.bIsValid = true;
	}
}

bool USkeletalMeshComponent::IsPlayingRootMotion() const
{
	return AnimScriptInstance &&
		(AnimScriptInstance->RootMotionMode == ERootMotionMode::RootMotionFromEverything ||
			(AnimScriptInstance->RootMotionMode == ERootMotionMode::RootMotionFromMontagesOnly &&
				AnimScriptInstance->GetRootMotionMontageInstance()));
}

FRootMotionMovementParams USkeletalMeshComponent::ConsumeRootMotion()
{
	return AnimScriptInstance ? AnimScriptInstance->ConsumeExtractedRootMotion(1.0f) : FRootMotionMovementParams();
}

void USkeletalMeshComponent::ResetAnimInstanceDynamics(ETeleportType InTeleportType)
{
	if (AnimScriptInstance)
	{
		AnimScriptInstance->ResetDynamics(InTeleportType);
	}
}
