#include "MeshAnimation.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimInstanceProxy.h"
#include "Animation/Skeleton.h"
#include "Engine/SkeletalMesh.h"
#include "Rendering/SkeletalMeshRenderData.h"
#include "Workers.h"

namespace StandIn
{
void FMeshAnimation::ClearInstance()
{
	FinishWork();
	if (UAnimInstance* Instance = Mesh.AnimScriptInstance)
	{
		Instance->EndNotifyStates();
	}
	Mesh.AnimScriptInstance = nullptr;
}

void FMeshAnimation::SetClass(UClass* Class, TUniquePtr<FAnimGraph> Defaults)
{
	if (Class == Mesh.AnimClass.Get() && !Defaults && !BlueprintDefaults)
	{
		return;
	}
	ClearInstance();
	Mesh.AnimClass = Class;
	BlueprintDefaults = MoveTemp(Defaults);
	Mesh.InitAnim(true);
}

void FMeshAnimation::Initialize(bool bForceReinit)
{
	FinishWork();
	bRequiredBonesAreCurrent = false;
	USkeletalMesh* Asset = Mesh.SkeletalMesh;
	if (!Asset || !Mesh.IsRegistered())
	{
		return;
	}
	UAnimInstance* Instance = Mesh.AnimScriptInstance;
	if (Instance && (Instance->GetClass() != Mesh.AnimClass.Get() || Instance->CurrentSkeleton.Get() != Asset->GetSkeleton()))
	{
		ClearInstance();
		Instance = nullptr;
	}
	UpdateRequiredBones();
	if (!Instance && Mesh.AnimClass.Get())
	{
		Instance = NewObject<UAnimInstance>(&Mesh, Mesh.AnimClass.Get());
		Instance->BlueprintGraph = BlueprintDefaults ? new FAnimGraph(*BlueprintDefaults) : nullptr;
		Mesh.AnimScriptInstance = Instance;
		bForceReinit = true;
	}
	if (Instance && bForceReinit)
	{
		Instance->InitializeAnimation();
	}
	Update(0.0f, false);
	Refresh(false);
}

void FMeshAnimation::UpdateRequiredBones()
{
	USkeletalMesh* Asset = Mesh.SkeletalMesh;
	const FSkeletalMeshRenderData* RenderData = Asset->GetResourceForRendering();
	checkf(RenderData && RenderData->LODRenderData.Num() > 0, TEXT("A mesh needs a level of detail to animate"));
	const int32 Level = FMath::Clamp(Mesh.ForcedLOD - 1, 0, RenderData->LODRenderData.Num() - 1);
	if (bRequiredBonesAreCurrent && Level == Mesh.PredictedLOD)
	{
		return;
	}
	FinishWork();
	Mesh.PredictedLOD = Level;
	bRequiredBonesAreCurrent = true;

	// A virtual bone is required when its source is.
	const FReferenceSkeleton& Bones = Asset->GetRefSkeleton();
	TArray<FBoneIndexType> Required = RenderData->LODRenderData[Level].RequiredBones;
	for (int32 Bone = Bones.GetRawBoneNum(); Bone < Bones.GetNum(); ++Bone)
	{
		if (Required.Contains(Bones.GetParentIndex(Bone)))
		{
			Required.AddUnique(static_cast<FBoneIndexType>(Bone));
		}
	}
	RequiredBones.InitializeTo(Required, UE::Anim::FCurveFilterSettings(), *Asset);
	BoneSpaceTransforms = Bones.GetRefBonePose();
	if (UAnimInstance* Instance = Mesh.AnimScriptInstance)
	{
		Instance->InvalidateBoneCaches();
	}
}

bool FMeshAnimation::OnlyTicksMontages() const
{
	const EVisibilityBasedAnimTickOption Option = Mesh.VisibilityBasedAnimTickOption;
	return !Conditions.bRendered &&
		(Option == EVisibilityBasedAnimTickOption::OnlyTickMontagesWhenNotRendered ||
			(Option == EVisibilityBasedAnimTickOption::OnlyTickMontagesAndRefreshBonesWhenPlayingMontages &&
				Mesh.AnimScriptInstance->MontageInstances.IsEmpty()));
}

bool FMeshAnimation::IsSkipped(int32 Rate) const
{
	return Mesh.bEnableUpdateRateOptimizations && GFrameCounter % Rate != 0;
}

bool FMeshAnimation::ShouldTickPose(bool bFromMovement) const
{
	const bool bIsTurn = bFromMovement || (!Mesh.bOnlyAllowAutonomousTickPose && LastPoseFrame != GFrameCounter);
	const bool bIsWanted = Conditions.bRendered ||
		Mesh.VisibilityBasedAnimTickOption != EVisibilityBasedAnimTickOption::OnlyTickPoseWhenRendered ||
		(bFromMovement && Mesh.IsPlayingRootMotion());
	return Mesh.AnimScriptInstance && Mesh.IsRegistered() && !Mesh.bPauseAnims && bIsTurn && bIsWanted;
}

void FMeshAnimation::Tick(float DeltaTime)
{
	Mesh.bRecentlyRendered = Conditions.bRendered;
	UAnimInstance* Instance = Mesh.AnimScriptInstance;
	if (!Instance || !Mesh.SkeletalMesh)
	{
		return;
	}
	if (ShouldTickPose(false))
	{
		TickPose(DeltaTime, false);
	}
	const EVisibilityBasedAnimTickOption Option = Mesh.VisibilityBasedAnimTickOption;
	const bool bWantsBones = Conditions.bRendered || Option == EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones ||
		(Option == EVisibilityBasedAnimTickOption::OnlyTickMontagesAndRefreshBonesWhenPlayingMontages && !OnlyTicksMontages());
	if (bWantsBones && !IsSkipped(Conditions.EvaluationRate))
	{
		Refresh(true);
	}
	else if (Instance->bNeedsUpdate)
	{
		StartWork(false, true);
	}
	else
	{
		DispatchNotifies();
	}
}

void FMeshAnimation::TickPose(float DeltaTime, bool bNeedsValidRootMotion)
{
	SkippedTime += DeltaTime;
	if (!bNeedsValidRootMotion && IsSkipped(Conditions.UpdateRate))
	{
		if (UAnimInstance* Instance = Mesh.AnimScriptInstance)
		{
			Instance->OnUROSkipTickAnimation();
		}
		return;
	}
	LastPoseFrame = GFrameCounter;
	const float Elapsed = SkippedTime;
	SkippedTime = 0.0f;
	Update(Elapsed, bNeedsValidRootMotion);
}

void FMeshAnimation::Update(float DeltaTime, bool bNeedsValidRootMotion)
{
	FinishWork();
	UAnimInstance* Instance = Mesh.AnimScriptInstance;
	if (!Instance || !Mesh.SkeletalMesh)
	{
		return;
	}
	UpdateRequiredBones();
	bHasNotifies = true;
	if (OnlyTicksMontages())
	{
		Instance->UpdateMontagesOnly(DeltaTime);
		DispatchNotifies();
		return;
	}
	Instance->BeginUpdate(DeltaTime);
	const bool bMovementWaits = bNeedsValidRootMotion && Instance->RootMotionMode == ERootMotionMode::RootMotionFromEverything;
	if (bMovementWaits || DeltaTime == 0.0f || !Conditions.bParallelUpdate || !Instance->bUseMultiThreadedAnimationUpdate ||
		!Instance->CanRunParallelWork())
	{
		Instance->UpdateGraph();
		Instance->EndUpdate();
	}
}

void FMeshAnimation::Refresh(bool bOnWorker)
{
	FinishWork();
	UAnimInstance* Instance = Mesh.AnimScriptInstance;
	if (!Instance || !Mesh.SkeletalMesh)
	{
		return;
	}
	UpdateRequiredBones();
	if (!Instance->bNeedsUpdate && !Instance->HasEverUpdated())
	{
		Update(0.0f, false);
	}
	Instance->BeginEvaluate();
	StartWork(true, bOnWorker);
}

void FMeshAnimation::StartWork(bool bEvaluate, bool bOnWorker)
{
	bEvaluating = bEvaluate;
	if (bOnWorker && Mesh.AnimScriptInstance->CanRunParallelWork())
	{
		Running = RunOnWorker([this] { Work(); });
		return;
	}
	Work();
	PublishWork();
}

void FMeshAnimation::Work()
{
	UAnimInstance& Instance = *Mesh.AnimScriptInstance;
	if (Instance.bNeedsUpdate)
	{
		Instance.UpdateGraph();
	}
	if (bEvaluating)
	{
		const FMemMark Mark(FMemStack::Get());
		FPoseContext Output(&Instance.Proxy());
		Instance.Evaluate(Output);
		checkf(!Output.Pose.ContainsNaN(), TEXT("The graph left a bone unwritten, or wrote NaN"));
		checkf(Output.Pose.IsNormalized(), TEXT("The graph wrote a rotation that is not normalised"));
		Pose.CopyBonesFrom(Output.Pose);
		Curves.CopyFrom(Output.Curve);
		Attributes.CopyFrom(Output.CustomAttributes);
	}
}

bool FMeshAnimation::FinishWork()
{
	check(IsInGameThread());
	if (!Running.valid())
	{
		return false;
	}
	Running.get();
	PublishWork();
	return true;
}

void FMeshAnimation::PublishWork()
{
	UAnimInstance& Instance = *Mesh.AnimScriptInstance;
	if (Instance.bNeedsUpdate)
	{
		Instance.EndUpdate();
	}
	if (bEvaluating)
	{
		for (int32 Bone = 0; Bone < Pose.GetNumBones(); ++Bone)
		{
			BoneSpaceTransforms[RequiredBones.GetBoneIndicesArray()[Bone]] = Pose.GetBones()[Bone];
		}
		Instance.EndEvaluate(Curves);
	}
	DispatchNotifies();
}

void FMeshAnimation::DispatchNotifies()
{
	UAnimInstance* Instance = Mesh.AnimScriptInstance;
	if (bHasNotifies && Instance)
	{
		bHasNotifies = Instance->bNeedsUpdate;
		Instance->TriggerNotifies(!Instance->bNeedsUpdate);
	}
}
}
