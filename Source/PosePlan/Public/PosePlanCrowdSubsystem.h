#pragma once

#include "CoreMinimal.h"
#include "PosePlanTypes.h"
#include "Subsystems/WorldSubsystem.h"

#include "PosePlanCrowdSubsystem.generated.h"

class FPosePlanCrowd;
class UPosePlanAsset;
class UPosePlanCompiled;
class UPosePlanCrowdSettings;

/** One character of a world's crowd. Once that is removed it names nothing. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanCrowdHandle
{
	GENERATED_BODY()

	/** 0 if it was refused. */
	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	int64 Id = 0;

	bool IsValid() const { return Id != 0; }

	/** No other living character has it. Slots are dense, so they can index instances. */
	int32 GetSlot() const { return static_cast<int32>(Id & 0x7fffffff); }
};

/** A plan that a crowd's characters play, and the version of it that they have. */
USTRUCT()
struct FPosePlanCrowdPlan
{
	GENERATED_BODY()

	UPROPERTY()
	TObjectPtr<UPosePlanAsset> Asset;

	UPROPERTY()
	TObjectPtr<UPosePlanCompiled> Compiled;

	/** A later version that they could not take, and are not offered again. */
	TWeakObjectPtr<UPosePlanCompiled> Refused;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(
	FPosePlanCrowdEventSignature, FPosePlanCrowdHandle, Character, FName, EventName, FName, Layer);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FPosePlanCrowdWaveSignature, int32, Wave);

/**
 * Animates characters that have no actor, mesh or anim instance, on the engine's workers. Call it on the game thread.
 * Its tick starts a frame and returns. Inputs never wait for that frame; every other call does.
 * A refused call logs its cause, and returns false or a handle whose id is 0.
 */
UCLASS()
class POSEPLAN_API UPosePlanCrowdSubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	/** A clip or a montage passed one of its events. A frame's are sent at the next tick. */
	UPROPERTY(BlueprintAssignable, Category = "PosePlan|Crowd")
	FPosePlanCrowdEventSignature OnEvent;

	/** Characters that have this many leaders above them are about to be ticked. Read those, and set these ones' inputs. */
	UPROPERTY(BlueprintAssignable, Category = "PosePlan|Crowd")
	FPosePlanCrowdWaveSignature OnWave;

	/** Takes the asset as it is now. None poses everyone in every frame, as at first. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd")
	bool ApplySettings(const UPosePlanCrowdSettings* Settings);

	/** It begins StartSeconds into its plan, and has a pose after the next tick. It follows the plan's reloads. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd")
	FPosePlanCrowdHandle AddCharacter(UPosePlanAsset* Plan, float StartSeconds = 0.0f);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd")
	bool RemoveCharacter(FPosePlanCrowdHandle Character);

	/** Ticks Follower after Leader, with OnWave between. A handle that is not valid is no leader. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd")
	bool SetLeader(FPosePlanCrowdHandle Follower, FPosePlanCrowdHandle Leader);

	/** Forgets the earlier poses that it blends from. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd")
	bool Teleport(FPosePlanCrowdHandle Character);

	/** With a matrix for each of the plan's bones, in its order, these characters' poses are skinning matrices. */
	bool SetInverseBinds(TConstArrayView<FPosePlanCrowdHandle> Characters, TConstArrayView<FMatrix44f> InverseBinds);

	/** Tiers go by the distance to the nearest of these. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd|Inputs")
	bool SetViewers(const TArray<FVector>& Locations);

	/** For tiers alone. Like every list here, it stops at the first entry that is refused. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd|Inputs")
	bool SetLocations(const TArray<FPosePlanCrowdHandle>& Characters, const TArray<FVector>& Locations);

	/** For its tier, its plan's bound parameters and motion matching, which takes it to keep this velocity. It faces its own +Y. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd|Inputs")
	bool SetPlacement(FPosePlanCrowdHandle Character, const FTransform& Transform, FVector Velocity);

	/** Its distance is divided by this. At 0 it is infinitely far. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd|Inputs")
	bool SetImportance(FPosePlanCrowdHandle Character, float Importance);

	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd|Inputs")
	bool SetFloats(FName Parameter, const TArray<FPosePlanCrowdHandle>& Characters, const TArray<float>& Values);

	/** In component space. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd|Inputs")
	bool SetVector(FPosePlanCrowdHandle Character, FName Parameter, FVector Value);

	/** What motion matching follows, in component space and at rising times. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd|Inputs")
	bool SetTrajectory(FPosePlanCrowdHandle Character, const TArray<FPosePlanTrajectorySample>& Samples);

	/** One of the plan's own montages, as the plan has it. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd|Inputs")
	bool PlayMontage(FPosePlanCrowdHandle Character, FName Montage);

	/** Every character's matrices. The view holds until the next tick. */
	TConstArrayView<FMatrix44f> GetPoseBuffer();

	/** Its part of that buffer, in the order of its plan's bones, or nothing. Characters that share a pose have the same part. */
	TConstArrayView<FMatrix44f> GetPose(FPosePlanCrowdHandle Character);

	/** The last frame's, in the character's own frame. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan|Crowd")
	FTransform GetRootMotion(FPosePlanCrowdHandle Character);

	/** From 0, or -1 if it is in none. It does not wait. */
	UFUNCTION(BlueprintPure, Category = "PosePlan|Crowd")
	int32 GetTier(FPosePlanCrowdHandle Character) const;

	/** Why it is in that tier. It does not wait. */
	UFUNCTION(BlueprintPure, Category = "PosePlan|Crowd")
	FString ExplainTier(FPosePlanCrowdHandle Character) const;

	virtual void Initialize(FSubsystemCollectionBase& Collection) override;
	virtual void Deinitialize() override;
	virtual void Tick(float DeltaTime) override;
	virtual TStatId GetStatId() const override;

private:
	struct FHeardEvent
	{
		FPosePlanCrowdHandle Character;
		FName Name;
		FName Layer;
	};

	/** Waits for the frame, runs its later waves, and keeps its events. */
	FPosePlanCrowd& Settle();
	void CollectReports();
	void FollowReloads();
	const UPosePlanCompiled* FindCompiled(FPosePlanCrowdHandle Character) const;

	UPROPERTY(Transient)
	TArray<FPosePlanCrowdPlan> Plans;

	TSharedPtr<FPosePlanCrowd> Crowd;
	TArray<int32> PlanOfSlot;
	TArray<FHeardEvent> Events;
};
