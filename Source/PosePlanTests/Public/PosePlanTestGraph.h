#pragma once

#include "AnimNode_PosePlan.h"
#include "Animation/AnimInstance.h"
#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimNodeBase.h"
#include "CoreMinimal.h"

#include "PosePlanTestGraph.generated.h"

/** Lists the calls that it gets, and lets a spec act inside them. With no source it gives the reference pose. */
struct FPosePlanTestNode : public FAnimNode_Base
{
	FPoseLink Source;
	TArray<FString> Calls;
	TFunction<void()> OnPreUpdate;
	TFunction<void(const FAnimationUpdateContext&)> OnUpdate;
	TFunction<void(FPoseContext&)> OnEvaluate;

	POSEPLANTESTS_API int32 Count(const FString& Call) const;

	virtual bool NeedsOnInitializeAnimInstance() const override { return true; }
	virtual bool HasPreUpdate() const override { return true; }
	virtual void OnInitializeAnimInstance(const FAnimInstanceProxy* InProxy, const UAnimInstance* InAnimInstance) override;
	virtual void PreUpdate(const UAnimInstance* InAnimInstance) override;
	virtual void Initialize_AnyThread(const FAnimationInitializeContext& Context) override;
	virtual void CacheBones_AnyThread(const FAnimationCacheBonesContext& Context) override;
	virtual void Update_AnyThread(const FAnimationUpdateContext& Context) override;
	virtual void Evaluate_AnyThread(FPoseContext& Output) override;
};

/** Root alone, or Root over Plan over Input, linked as an Anim Blueprint would link them. */
struct FPosePlanTestProxy : public FAnimInstanceProxy
{
	FPosePlanTestProxy(UAnimInstance* InAnimInstance, bool bWithPlan);

	using FAnimInstanceProxy::AddAnimNotifies;
	using FAnimInstanceProxy::GetExtractedRootMotion;
	const TArray<FMontageEvaluationState>& GetMontages() const { return GetMontageEvaluationData(); }

	mutable FPosePlanTestNode Root;
	FAnimNode_PosePlan Plan;
	FPosePlanTestNode Input;

protected:
	virtual FAnimNode_Base* GetCustomRootNode() override { return &Root; }
	virtual void GetCustomNodes(TArray<FAnimNode_Base*>& OutNodes) override;
	virtual void PostUpdate(UAnimInstance* InAnimInstance) const override;
};

/** A graph with nothing of PosePlan's in it, for specs of the engine itself. */
UCLASS(Transient, NotBlueprintable, HideDropdown)
class POSEPLANTESTS_API UPosePlanTestProbe : public UAnimInstance
{
	GENERATED_BODY()

public:
	static FPosePlanTestProxy& GraphOf(const USkeletalMeshComponent& Mesh);

protected:
	virtual FAnimInstanceProxy* CreateAnimInstanceProxy() override;
};

/** A PosePlan node in the middle of someone else's graph. */
UCLASS(Transient, NotBlueprintable, HideDropdown)
class POSEPLANTESTS_API UPosePlanTestGraph : public UPosePlanTestProbe
{
	GENERATED_BODY()

protected:
	virtual FAnimInstanceProxy* CreateAnimInstanceProxy() override;
};
