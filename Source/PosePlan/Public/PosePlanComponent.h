#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "PosePlanMontageTypes.h"
#include "PosePlanTypes.h"

#include "PosePlanComponent.generated.h"

class FPosePlanDriver;
class FPosePlanOffer;
class FPosePlanWorker;
class UAnimSequence;
class UPosePlanAsset;
class USkeletalMeshComponent;
struct FPosePlanReport;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FPosePlanEventSignature, FName, EventName, FName, Layer);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FPosePlanDiagnosticSignature, FName, Code, const FString&, Cause, FPosePlanTrack, Track);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(
	FPosePlanBindFailedSignature, FPosePlanTrack, Track, const FString&, ClipId, FName, Code, const FString&, Cause);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FPosePlanFirstPoseSignature, FPosePlanTrack, Track, const FString&, ClipId);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(
	FPosePlanMontageEventSignature, FPosePlanPlayback, Playback, FName, Montage, FName, EventName, EPosePlanMontageEvent, Kind);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(
	FPosePlanMontageResultSignature, FPosePlanPlayback, Playback, FName, Montage, bool, bInterrupted);

/**
 * Chooses and commands the plan of one skeletal mesh, on the game thread. Commands take effect at the mesh's next update.
 * A refused call changes nothing, logs its cause, and returns false or a track or playback whose id is 0.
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

	/** Gives a plan's foot placement the ground under each foot, while the mesh is rendered. Otherwise the ground is taken to be level. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan|Ground")
	bool bTraceUnderFeet = true;

	/** How far above and below the mesh's origin a foot finds the ground, in centimetres at a scale of 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan|Ground", Meta = (ClampMin = 0, EditCondition = "bTraceUnderFeet"))
	float FootTraceReach = 50.0f;

	/** What counts as ground, under the feet and for a falling character's ground distance. The owner never does. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan|Ground")
	TEnumAsByte<ECollisionChannel> GroundChannel = ECC_Visibility;

	/** Only SimulateStep advances the plan, and the mesh shows what the last step left. For a prediction framework that owns time. */
	UPROPERTY(EditAnywhere, Category = "PosePlan|Network")
	bool bSteppedByGame = false;

	/** How many seconds a simulated proxy's montage may be from the server's before it is moved. */
	UPROPERTY(EditAnywhere, Category = "PosePlan|Network", Meta = (ClampMin = 0))
	float ReplicaTolerance = 0.1f;

	/** How many ticks GetPastBones can look back. */
	UPROPERTY(EditAnywhere, Category = "PosePlan|Network", Meta = (ClampMin = 0, ClampMax = 4096))
	int32 PastTicks = 0;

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

	/** One of the plan's montages passed an event, an edge of a notify state or a branching point. */
	UPROPERTY(BlueprintAssignable, Category = "PosePlan|Montages")
	FPosePlanMontageEventSignature OnMontageEvent;

	/** Each playback has one of these, and then one OnMontageEnded, even if the plan changes or play ends first. */
	UPROPERTY(BlueprintAssignable, Category = "PosePlan|Montages")
	FPosePlanMontageResultSignature OnMontageBlendingOut;

	UPROPERTY(BlueprintAssignable, Category = "PosePlan|Montages")
	FPosePlanMontageResultSignature OnMontageEnded;

	/** None chooses the stock plan. Parameters, pose snapshots, bone writes and IK targets carry over by name; tracks and montages end. */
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

	/** What motion matching follows, at rising times. Set it in every frame. With no samples, the owner's movement is predicted again. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Parameters")
	bool SetTrajectory(const TArray<FPosePlanTrajectorySample>& Samples, EPosePlanSpace Space = EPosePlanSpace::World);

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

	/** Plays one of the plan's montages, or any of its clips as one, and interrupts those in its slots' groups. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Montages", Meta = (AutoCreateRefTerm = "Settings"))
	FPosePlanPlayback PlayMontage(FName Montage, const FPosePlanMontageSettings& Settings);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Montages", Meta = (AutoCreateRefTerm = "Blend"))
	bool StopMontage(FPosePlanPlayback Playback, const FPosePlanBlend& Blend);

	/** Stops the plan's montages in one slot, or with None in all. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Montages", Meta = (AutoCreateRefTerm = "Blend"))
	bool StopSlot(FName Slot, const FPosePlanBlend& Blend);

	/** The jump moves nothing, and fires nothing between its ends. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Montages")
	bool JumpToSection(FPosePlanPlayback Playback, FName Section);

	/** With None as the next, the playback ends with Section. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Montages")
	bool SetNextSection(FPosePlanPlayback Playback, FName Section, FName NextSection);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Montages")
	bool SetMontagePosition(FPosePlanPlayback Playback, float Seconds);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Montages")
	bool SetMontageRate(FPosePlanPlayback Playback, float Rate);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Montages")
	bool SetMontagePaused(FPosePlanPlayback Playback, bool bPaused);

	/** The plan's own montages, oldest first, as of the last update. */
	UFUNCTION(BlueprintPure, Category = "PosePlan|Montages")
	TArray<FPosePlanMontageStatus> GetMontages() const;

	/**
	 * Where warp windows of this name bring the character, until it is cleared. In world space it is the place of the mesh's origin
	 * and the facing of the actor. In component space it is the mesh's place and facing, from where that is now.
	 */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Montages")
	bool SetWarpTarget(FName Window, const FTransform& Goal, EPosePlanSpace Space = EPosePlanSpace::World);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Montages")
	bool ClearWarpTarget(FName Window);

	/** The plan's root motion in the last update, in component space: centimetres a second, and an axis as long as its degrees a second. */
	UFUNCTION(BlueprintPure, Category = "PosePlan|Montages")
	void GetRootVelocity(FVector& Linear, FVector& Angular) const;

	/** For a transport of your own. A component that replicates sends it to simulated proxies by itself. */
	UFUNCTION(BlueprintPure, Category = "PosePlan|Network")
	FPosePlanMontageReplica GetMontageReplica() const;

	/** Starts, stops and steers montages to match a replica that is Age seconds old. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Network")
	bool CorrectMontages(const FPosePlanMontageReplica& Replica, float Age = 0.0f);

	/** The plan's whole state, less the commands that wait for an update. From the first save on, no event is broadcast twice. */
	bool SaveState(TArray<uint8>& OutBytes, bool bWithPoseHistory = false);

	/** Checks a save from any character of the same plan, and goes back to it. Waiting commands are lost. Follow it with a step. */
	bool RestoreState(TConstArrayView<uint8> Bytes);

	/**
	 * Updates the plan now. Its root motion, in component space, goes to the caller and never to the engine. Tick names the step for
	 * GetPastBones. Without bWantsPose it is faster, and the mesh has the reference pose until a step or an update that makes one.
	 */
	bool SimulateStep(uint64 Tick, float Seconds, TOptional<FTransform>& OutRootMotion, bool bWantsPose = true);

	/** In the component space of the plan's skeleton, as that tick left them. The mesh's own updates go by GFrameCounter. */
	bool GetPastBones(uint64 Tick, TConstArrayView<FName> Bones, TArray<FTransform>& OutTransforms);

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
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

protected:
	virtual void OnRegister() override;
	virtual void OnUnregister() override;
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

	/** With none, the mesh plays the stock plan. */
	UPROPERTY(EditAnywhere, Category = "PosePlan")
	TObjectPtr<UPosePlanAsset> Plan;

private:
	friend class FPosePlanWorker;

	/** Finds the mesh and offers it the driver. */
	void Connect();
	void Disconnect();

	/** Connects, follows the plan, and gives the mesh an Anim Class, which must not happen to a level that is only being edited. */
	FPosePlanDriver& Prepare();

	/** The node that runs its plan, if one does. */
	TSharedPtr<FPosePlanWorker> FindWorker() const;

	/** The same after Prepare, or else it refuses the call. */
	TSharedPtr<FPosePlanWorker> RequireWorker(const TCHAR* Call);

	void BroadcastEvent(const FPosePlanReport& Report);
	void WarnIfRootMotionIsDropped(int32 Montage);

	UFUNCTION()
	void OnRep_MontageReplica();

	UPROPERTY(Transient, ReplicatedUsing = OnRep_MontageReplica)
	FPosePlanMontageReplica MontageReplica;

	UPROPERTY(Transient)
	TObjectPtr<USkeletalMeshComponent> Mesh;

	TSharedPtr<FPosePlanDriver> Driver;
	TSharedPtr<FPosePlanOffer> Offer;
	bool bIsMeshPrepared = false;
	bool bHasWarnedOfRootMotion = false;
};
