#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "PosePlanTypes.h"

#include "PosePlanComponent.generated.h"

class FPosePlanDriver;
class FPosePlanOffer;
class UAnimSequence;
class UPosePlanAsset;
class USkeletalMeshComponent;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FPosePlanEventSignature, FName, EventName, FName, Layer);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FPosePlanDiagnosticSignature, FName, Code, const FString&, Cause, FPosePlanTrack, Track);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(
	FPosePlanBindFailedSignature, FPosePlanTrack, Track, const FString&, ClipId, FName, Code, const FString&, Cause);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FPosePlanFirstPoseSignature, FPosePlanTrack, Track, const FString&, ClipId);

/**
 * Chooses and commands the plan of one skeletal mesh, on the game thread. Commands take effect at the mesh's next update.
 * A refused call changes nothing, logs its cause, and returns false or a track whose id is 0.
 */
UCLASS(ClassGroup = (Animation), Meta = (BlueprintSpawnableComponent))
class POSEPLAN_API UPosePlanComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UPosePlanComponent();

	/** Gives a mesh that has no Anim Class PosePlan's. Switch it off for a mesh that UAF animates. */
	UPROPERTY(EditAnywhere, AdvancedDisplay, Category = "PosePlan")
	bool bSetMissingAnimClass = true;

	/** A clip passed one of its events. */
	UPROPERTY(BlueprintAssignable, Category = "PosePlan")
	FPosePlanEventSignature OnEvent;

	/** An update worked around something. It is logged too. */
	UPROPERTY(BlueprintAssignable, Category = "PosePlan")
	FPosePlanDiagnosticSignature OnDiagnostic;

	/** A cooked clip will not play. It is logged too. */
	UPROPERTY(BlueprintAssignable, Category = "PosePlan")
	FPosePlanBindFailedSignature OnBindFailed;

	/** A cooked clip has shown in a pose for the first time. */
	UPROPERTY(BlueprintAssignable, Category = "PosePlan")
	FPosePlanFirstPoseSignature OnFirstPose;

	/** None chooses the stock plan. Parameters, pose snapshots, bone writes and IK targets carry over by name; tracks end. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan")
	void SetPlan(UPosePlanAsset* NewPlan);

	UFUNCTION(BlueprintPure, Category = "PosePlan")
	UPosePlanAsset* GetPlan() const;

	/** By default it is the owning character's mesh, or else the owner's first. A mesh with no Anim Class gets PosePlan's. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan")
	void SetMesh(USkeletalMeshComponent* NewMesh);

	UFUNCTION(BlueprintPure, Category = "PosePlan")
	USkeletalMeshComponent* GetMesh() const;

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Parameters")
	bool SetFloat(FName Parameter, float Value);

	/** Sets a bool parameter, or any other number to 0 or 1. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Parameters")
	bool SetBool(FName Parameter, bool bValue);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Parameters")
	bool SetInteger(FName Parameter, int32 Value);

	/** Sets a parameter to one of its choices. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Parameters")
	bool SetEnum(FName Parameter, FName Choice);

	/** In world space the value is a position. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Parameters")
	bool SetVector(FName Parameter, FVector Value, EPosePlanSpace Space = EPosePlanSpace::Component);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Parameters")
	bool SetRotation(FName Parameter, FRotator Value, EPosePlanSpace Space = EPosePlanSpace::Component);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Parameters")
	bool SetTransform(FName Parameter, const FTransform& Value, EPosePlanSpace Space = EPosePlanSpace::Component);

	/** Blends a linked layer over to another of the plans that it lists. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Graph")
	bool LinkLayer(FName Layer, FName LinkedPlan);

	/** Keeps the mesh's pose as it is now, physics included, for the plan's snapshot source of that name. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Graph")
	bool SavePoseSnapshot(FName Snapshot);

	/** Plays one of the plan's clips on a tracks layer. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Tracks", Meta = (AutoCreateRefTerm = "Settings"))
	FPosePlanTrack PlayClip(FName Layer, FName Clip, const FPosePlanPlaySettings& Settings);

	/** Plays any sequence: as a baked clip if the plan has it unchanged, or else sampled by the engine. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Tracks", Meta = (AutoCreateRefTerm = "Settings"))
	FPosePlanTrack PlaySequence(FName Layer, UAnimSequence* Sequence, const FPosePlanPlaySettings& Settings);

	/** Plays a clip from `poseplan cook`. Until it has loaded, the track shows the plan's clip Placeholder, or nothing. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Tracks", Meta = (AutoCreateRefTerm = "Settings"))
	FPosePlanTrack PlayCookedClip(
		FName Layer, const FString& ClipId, int64 Revision, FName Placeholder, const FPosePlanPlaySettings& Settings);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Tracks")
	bool StopTrack(FPosePlanTrack Track, float FadeSeconds = 0.2f);

	/** Stops every track that the layer has by now. Follow it with a play for a cross-fade. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Tracks")
	bool StopLayer(FName Layer, float FadeSeconds = 0.2f);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Tracks")
	bool SetTrackWeight(FPosePlanTrack Track, float Weight, float FadeSeconds = 0.0f);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Tracks")
	bool SetTrackRate(FPosePlanTrack Track, float Rate);

	/** Holds or releases a track's clock. Its fades go on. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Tracks")
	bool SetTrackPaused(FPosePlanTrack Track, bool bPaused);

	/** Holds until it is replaced or cleared. The plan needs a scripted constraint. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Bones")
	bool WriteBone(FName Bone, const FPosePlanBoneWrite& Write);

	/** Holds until it is replaced or cleared. The plan needs a scripted constraint. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Bones")
	bool SetIKTarget(FName Bone, const FPosePlanIKTarget& Goal);

	/** Ends both the write and the IK target of one bone. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Bones")
	bool ClearBone(FName Bone);

	/** As the mesh last evaluated it; 0 if it is not set. */
	UFUNCTION(BlueprintPure, Category = "PosePlan")
	float GetCurveValue(FName Curve) const;

	/** Why the pose is what it is, in lines of text. */
	UFUNCTION(BlueprintPure, Category = "PosePlan|Debug")
	FString GetExplanation() const;

	/** The cause of the latest refused call; empty if there has been none. */
	UFUNCTION(BlueprintPure, Category = "PosePlan|Debug")
	FString GetLastRefusal() const;

	/** Makes the next update panic, to show that a fault costs one character its pose and nothing more. */
	void RehearsePanic();

	/** Broadcasts what is waiting. The component ticks, late in the frame, only to do this. */
	void DispatchReports();

	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

protected:
	virtual void OnRegister() override;
	virtual void OnUnregister() override;
	virtual void BeginPlay() override;

	/** With none, the mesh plays the stock plan. */
	UPROPERTY(EditAnywhere, Category = "PosePlan")
	TObjectPtr<UPosePlanAsset> Plan;

private:
	/** Finds the mesh and offers it the driver. */
	void Connect();
	void Disconnect();

	/** Connects, follows the plan, and gives the mesh an Anim Class, which must not happen to a level that is only being edited. */
	FPosePlanDriver& Prepare();

	UPROPERTY(Transient)
	TObjectPtr<USkeletalMeshComponent> Mesh;

	TSharedPtr<FPosePlanDriver> Driver;
	TSharedPtr<FPosePlanOffer> Offer;
	bool bIsMeshPrepared = false;
};
