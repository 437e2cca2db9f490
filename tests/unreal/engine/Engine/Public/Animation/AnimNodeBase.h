#pragma once

#include "Animation/AnimCurveTypes.h"
#include "Animation/AnimTypes.h"
#include "Animation/AnimationPoseData.h"
#include "Animation/AttributesRuntime.h"
#include "BonePose.h"
#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "UObject/ObjectMacros.h"

#include "AnimNodeBase.generated.h"

class UAnimInstance;
struct FAnimInstanceProxy;
struct FAnimNode_Base;

namespace StandIn
{
struct FAccess;
}

// [API FPoseContext] [KAWAII AnimNode_KawaiiPhysics.cpp]
struct FAnimationBaseContext
{
	FAnimInstanceProxy* AnimInstanceProxy;

protected:
	FAnimationBaseContext(FAnimInstanceProxy* InAnimInstanceProxy)
		: AnimInstanceProxy(InAnimInstanceProxy)
	{
	}
};

// [VRM4U VrmAnimInstanceRetargetFromMannequin.cpp]
struct FAnimationInitializeContext : public FAnimationBaseContext
{
	FAnimationInitializeContext(FAnimInstanceProxy* InAnimInstanceProxy)
		: FAnimationBaseContext(InAnimInstanceProxy)
	{
	}
};

struct FAnimationCacheBonesContext : public FAnimationBaseContext
{
	FAnimationCacheBonesContext(FAnimInstanceProxy* InAnimInstanceProxy)
		: FAnimationBaseContext(InAnimInstanceProxy)
	{
	}
};

// [API FAnimationUpdateContext]
struct FAnimationUpdateContext : public FAnimationBaseContext
{
	FAnimationUpdateContext(FAnimInstanceProxy* InAnimInstanceProxy, float InDeltaTime)
		: FAnimationBaseContext(InAnimInstanceProxy)
		, DeltaTime(InDeltaTime)
	{
	}

	// [VRM4U VrmAnimInstanceCopy.cpp]
	float GetDeltaTime() const { return DeltaTime; }

	// [ALS AlsAnimNode_CurvesBlend.cpp]
	FAnimationUpdateContext FractionalWeight(float WeightMultiplier) const
	{
		FAnimationUpdateContext Result(*this);
		Result.CurrentWeight *= WeightMultiplier;
		return Result;
	}

	// [API FAnimationUpdateContext]
	FAnimationUpdateContext FractionalWeightAndRootMotion(float WeightMultiplier, float RootMotionMultiplier) const
	{
		FAnimationUpdateContext Result = FractionalWeight(WeightMultiplier);
		Result.RootMotionWeightModifier *= RootMotionMultiplier;
		return Result;
	}

	float GetFinalBlendWeight() const { return CurrentWeight; }
	float GetRootMotionWeightModifier() const { return RootMotionWeightModifier; }

private:
	float CurrentWeight = 1.0f;
	float RootMotionWeightModifier = 1.0f;
	float DeltaTime;
};

// [API FPoseContext] Either constructor leaves the pose uninitialised.
struct ENGINE_API FPoseContext : public FAnimationBaseContext
{
	FPoseContext(FAnimInstanceProxy* InAnimInstanceProxy, bool bInExpectsAdditivePose = false);
	FPoseContext(const FPoseContext& SourceContext, bool bInOverrideExpectsAdditivePose = false);
	FPoseContext& operator=(const FPoseContext& Other);

	void ResetToRefPose();

	FCompactPose Pose;
	FBlendedCurve Curve;
	UE::Anim::FStackAttributeContainer CustomAttributes;

private:
	bool bExpectsAdditivePose;
};

struct ENGINE_API FNodeDebugData
{
	// [VRM4U AnimNode_VrmSpringBone.cpp]; the node's name comes from its struct
	void AddDebugItem(FString DebugData, bool bPoseSource = false);

	template <class Type>
	FString GetNodeName(Type* /*Node*/)
	{
		return Type::StaticStruct()->GetName();
	}

	// [unconfirmed]
	struct FFlattenedDebugData
	{
		FString DebugLine;
	};

	FNodeDebugData(const UAnimInstance* InAnimInstance)
		: AnimInstance(InAnimInstance)
	{
	}
	TArray<FFlattenedDebugData> GetFlattenedDebugData() { return Lines; }

	const UAnimInstance* AnimInstance;

private:
	TArray<FFlattenedDebugData> Lines;
};

// [API FPoseLinkBase]
USTRUCT(BlueprintInternalUseOnly)
struct ENGINE_API FPoseLinkBase
{
	GENERATED_BODY()

	// [ALS AlsAnimNode_CurvesBlend.cpp]
	void Initialize(const FAnimationInitializeContext& Context);
	void CacheBones(const FAnimationCacheBonesContext& Context);
	void Update(const FAnimationUpdateContext& Context);
	void GatherDebugData(FNodeDebugData& DebugData);

	// [VRM4U VrmAnimInstanceCopy.cpp]
	void SetLinkNode(FAnimNode_Base* NewLinkNode) { LinkedNode = NewLinkNode; }

	// [API FPoseLinkBase] In an Anim Blueprint it is null until the link has been initialised.
	FAnimNode_Base* GetLinkNode() { return LinkedNode; }

protected:
	FAnimNode_Base* LinkedNode = nullptr;

private:
	friend struct StandIn::FAccess;

	FAnimNode_Base* NodeToLink = nullptr;
};

// [API FPoseLink]; that an unlinked one gives the reference pose is [unconfirmed]
USTRUCT(BlueprintInternalUseOnly)
struct ENGINE_API FPoseLink : public FPoseLinkBase
{
	GENERATED_BODY()

	void Evaluate(FPoseContext& Output);
};

// [ALS AlsAnimNode_CurvesBlend.cpp]; its name is [unconfirmed]
struct ENGINE_API FExposedValueHandler
{
	void Execute(const FAnimationBaseContext& Context) const;

private:
	friend struct StandIn::FAccess;

	TFunction<void()> CopyPins;
};

// [API FAnimNode_Base]
USTRUCT()
struct ENGINE_API FAnimNode_Base
{
	GENERATED_BODY()

	virtual ~FAnimNode_Base() = default;

	// [ALS AlsAnimNode_CurvesBlend.h]
	virtual void Initialize_AnyThread(const FAnimationInitializeContext& /*Context*/) {}
	virtual void CacheBones_AnyThread(const FAnimationCacheBonesContext& /*Context*/) {}
	virtual void Update_AnyThread(const FAnimationUpdateContext& /*Context*/) {}
	virtual void Evaluate_AnyThread(FPoseContext& /*Output*/) {}
	virtual void GatherDebugData(FNodeDebugData& /*DebugData*/) {}

	// [ALS AlsAnimNode_CurvesBlend.cpp]
	const FExposedValueHandler& GetEvaluateGraphExposedInputs() const { return ExposedInputs; }

	// [API FAnimNode_Base/HasPreUpdate] [API FAnimNode_Base/PreUpdate]
	virtual bool HasPreUpdate() const { return false; }
	virtual void PreUpdate(const UAnimInstance* /*InAnimInstance*/) {}

	// [KAWAII AnimNode_KawaiiPhysics.h]; their access is [unconfirmed]
	virtual bool NeedsDynamicReset() const { return false; }
	virtual void ResetDynamics(ETeleportType /*InTeleportType*/) {}
	virtual bool NeedsOnInitializeAnimInstance() const { return false; }

protected:
	virtual void OnInitializeAnimInstance(const FAnimInstanceProxy* /*InProxy*/, const UAnimInstance* /*InAnimInstance*/) {}

private:
	friend struct FAnimInstanceProxy;
	friend struct StandIn::FAccess;

	FExposedValueHandler ExposedInputs;
};
