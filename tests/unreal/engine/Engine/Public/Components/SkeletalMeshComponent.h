#pragma once

#include "Animation/AnimationAsset.h"
#include "Components/SkinnedMeshComponent.h"
#include "CoreMinimal.h"
#include "Templates/SubclassOf.h"

#include "SkeletalMeshComponent.generated.h"

class UAnimInstance;
class USkeletalMesh;
struct FPoseSnapshot;

UCLASS()
class ENGINE_API USkeletalMeshComponent : public USkinnedMeshComponent
{
	GENERATED_BODY()

public:
	// [API USkeletalMeshComponent]
	USkeletalMeshComponent();
	virtual ~USkeletalMeshComponent() override;

	// [VRM4U VrmConvertPose.cpp] [VRM4U VrmUtil.h]
	USkeletalMesh* GetSkeletalMeshAsset() const { return SkeletalMesh; }
	void SetSkeletalMeshAsset(USkeletalMesh* NewMesh) { SetSkeletalMesh(NewMesh, false); }
	virtual void SetSkeletalMesh(USkeletalMesh* NewMesh, bool bReinitPose = true);

	// [VRM4U VrmBPFunctionLibrary.cpp]
	UAnimInstance* GetAnimInstance() const { return AnimScriptInstance; }
	TArray<FTransform> GetBoneSpaceTransforms();

	// [API USkinnedMeshComponent/GetBoneTransform] [API USkinnedMeshComponent/GetBoneIndex] The engine declares them one class further up.
	FTransform GetBoneTransform(int32 BoneIndex) const;
	int32 GetBoneIndex(FName BoneName) const;

	// [API USkeletalMeshComponent/SnapshotPose]
	void SnapshotPose(FPoseSnapshot& Snapshot);

	// [ALS AlsCameraComponent.h]
	virtual void InitAnim(bool bForceReinit);
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

	// [VRM4U VrmPoseableMeshComponent.h]; that it works on the calling thread without a tick function is [unconfirmed]
	virtual void RefreshBoneTransforms(FActorComponentTickFunction* TickFunction = nullptr);

	// [API USkeletalMeshComponent]
	uint8 bOnlyAllowAutonomousTickPose : 1 = false;

	// [PY]
	uint8 bPauseAnims : 1 = false;
	virtual void SetAnimInstanceClass(UClass* NewClass);

	// [PY] The stand-in's meshes have no post-process Anim Blueprint.
	UAnimInstance* GetPostProcessInstance() const { return nullptr; }

	// [PY]
	UPROPERTY()
	TSubclassOf<UAnimInstance> AnimClass;

	// [unconfirmed]
	virtual void TickPose(float DeltaTime, bool bNeedsValidRootMotion);
	void TickAnimation(float DeltaTime, bool bNeedsValidRootMotion);
	void ConditionallyDispatchQueuedAnimEvents();
	bool HandleExistingParallelEvaluationTask(bool bBlockOnTask, bool bPerformPostAnimEvaluation);
	bool IsPlayingRootMotion() const;
	FRootMotionMovementParams ConsumeRootMotion();
	void ResetAnimInstanceDynamics(ETeleportType InTeleportType = ETeleportType::ResetPhysics);

protected:
	virtual void OnRegister() override;
	virtual void OnUnregister() override;

private:
	friend class StandIn::FMeshAnimation;

	virtual void OnMoved(ETeleportType Teleport) override;

	UPROPERTY()
	TObjectPtr<USkeletalMesh> SkeletalMesh;

	UPROPERTY(Transient)
	TObjectPtr<UAnimInstance> AnimScriptInstance;

	StandIn::FMeshAnimation* Animation;
};
