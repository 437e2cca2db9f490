#pragma once

#include "Animation/AnimCurveTypes.h"
#include "Animation/AnimNotifyQueue.h"
#include "Animation/AnimTypes.h"
#include "Animation/AnimationAsset.h"
#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "AnimInstance.generated.h"

class UAnimMontage;
class USkeletalMeshComponent;
struct FAnimInstanceProxy;
struct FAnimMontageInstance;
struct FBoneContainer;
struct FNodeDebugData;
struct FPoseContext;

namespace StandIn
{
class FAnimGraph;
class FMeshAnimation;
struct FAccess;
}

// [PY]
enum class EMontagePlayReturnType : uint8
{
	MontageLength,
	Duration,
};

// [API UAnimInstance]
UCLASS(Transient, Blueprintable, BlueprintType)
class ENGINE_API UAnimInstance : public UObject
{
	GENERATED_BODY()

public:
	UAnimInstance(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	// [ALS AlsCharacter_Actions.cpp]
	TEnumAsByte<ERootMotionMode::Type> RootMotionMode = ERootMotionMode::RootMotionFromMontagesOnly;
	float Montage_Play(UAnimMontage* MontageToPlay, float InPlayRate = 1.0f,
		EMontagePlayReturnType ReturnValueType = EMontagePlayReturnType::MontageLength, float InTimeToStartMontageAt = 0.0f,
		bool bStopAllMontages = true);
	void Montage_Stop(float InBlendOutTime, const UAnimMontage* Montage = nullptr);

	// [ALS AlsMontageUtility.cpp]
	TArray<FAnimMontageInstance*> MontageInstances;

	// [ALS AlsAnimationInstance.cpp]
	USkeletalMeshComponent* GetSkelMeshComponent() const;
	float GetCurveValue(FName CurveName) const;

	// [VRM4U VrmAnimInstanceRetargetFromMannequin.cpp]; its default is [unconfirmed]
	uint8 bUseMultiThreadedAnimationUpdate : 1;

	// [VRM4U VrmAnimInstanceCopy.h] [VRM4U VrmAnimInstanceCopy.cpp]
	virtual void NativeInitializeAnimation() {}
	virtual void NativeUpdateAnimation(float /*DeltaSeconds*/) {}
	virtual void NativePostEvaluateAnimation() {}
	virtual void NativeUninitializeAnimation() {}

	// [API UAnimInstance], a page for each
	virtual void NativeThreadSafeUpdateAnimation(float /*DeltaSeconds*/) {}
	virtual bool CanRunParallelWork() const { return true; }
	FRootMotionMovementParams ConsumeExtractedRootMotion(float Alpha);
	virtual void OnUROSkipTickAnimation() {}

	// [PY]
	void SetRootMotionMode(TEnumAsByte<ERootMotionMode::Type> Value) { RootMotionMode = Value; }
	void Montage_SetPosition(const UAnimMontage* Montage, float NewPosition);

	// [unconfirmed]
	UPROPERTY(Transient)
	TObjectPtr<USkeleton> CurrentSkeleton;

	UPROPERTY(Transient)
	FAnimNotifyQueue NotifyQueue;

	UPROPERTY(Transient)
	TArray<FAnimNotifyEvent> ActiveAnimNotifyState;

	UPROPERTY(Transient)
	TArray<FAnimNotifyEventReference> ActiveAnimNotifyEventReference;

	bool GetCurveValue(FName CurveName, float& OutValue) const;
	FAnimMontageInstance* GetRootMotionMontageInstance() const { return RootMotionMontage; }
	void InitializeAnimation();
	void UninitializeAnimation();
	void ResetDynamics(ETeleportType InTeleportType);

	virtual UWorld* GetWorld() const override;
	virtual void BeginDestroy() override;
	static void AddReferencedObjects(UObject* InThis, FReferenceCollector& Collector);

protected:
	// [API UAnimInstance/CreateAnimInstanceProxy] [API UAnimInstance/DestroyAnimInstanceProxy]
	virtual FAnimInstanceProxy* CreateAnimInstanceProxy();
	virtual void DestroyAnimInstanceProxy(FAnimInstanceProxy* InProxy);

	// [ALS AlsAnimationInstance.cpp]; that the game thread first waits for the worker is [unconfirmed]
	template <typename T>
	T& GetProxyOnGameThread()
	{
		return static_cast<T&>(ProxyAfterWork());
	}

	template <typename T>
	const T& GetProxyOnGameThread() const
	{
		return static_cast<const T&>(ProxyAfterWork());
	}

	template <typename T>
	T& GetProxyOnAnyThread()
	{
		return static_cast<T&>(IsInGameThread() ? ProxyAfterWork() : Proxy());
	}

	template <typename T>
	const T& GetProxyOnAnyThread() const
	{
		return static_cast<const T&>(IsInGameThread() ? ProxyAfterWork() : Proxy());
	}

private:
	friend struct FAnimInstanceProxy;
	friend class StandIn::FMeshAnimation;
	friend struct StandIn::FAccess;

	struct FQueuedRootMotion
	{
		FTransform Motion;
		FName Slot;
		float Weight;
	};

	FAnimInstanceProxy& Proxy() const;
	FAnimInstanceProxy& ProxyAfterWork() const;

	void BeginUpdate(float DeltaSeconds);
	void UpdateMontagesOnly(float DeltaSeconds);
	void UpdateGraph();
	void EndUpdate();
	bool HasEverUpdated() const;
	void InvalidateBoneCaches();
	void GatherDebugData(FNodeDebugData& DebugData);
	void BeginEvaluate();
	void Evaluate(FPoseContext& Output);
	void EndEvaluate(const FBlendedHeapCurve& NewCurves);

	FAnimMontageInstance* FindActiveMontage(const UAnimMontage* Montage) const;
	void StopMontage(FAnimMontageInstance& Playing, float BlendTime);
	void AdvanceMontages(float DeltaSeconds);
	void AdvanceMontage(FAnimMontageInstance& Playing, float DeltaSeconds);
	void PublishMontages();
	void DeleteMontages();

	void TriggerNotifies(bool bGraphHasUpdated);
	void EndNotifyStates(const TArray<FAnimNotifyEventReference>& Except = {});

	mutable FAnimInstanceProxy* AnimInstanceProxy = nullptr;
	StandIn::FAnimGraph* BlueprintGraph = nullptr;
	FAnimMontageInstance* RootMotionMontage = nullptr;
	TArray<FQueuedRootMotion> QueuedRootMotion;
	TOptional<float> InertializationSeconds;
	FRootMotionMovementParams ExtractedRootMotion;
	FBlendedHeapCurve Curves;
	float LastDeltaSeconds = 0.0f;
	bool bNeedsUpdate = false;
};
