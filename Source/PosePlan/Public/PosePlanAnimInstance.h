#pragma once

#include "AnimNode_PosePlan.h"
#include "Animation/AnimInstance.h"
#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimTypes.h"
#include "CoreMinimal.h"

#include "PosePlanAnimInstance.generated.h"

/** Makes one PosePlan node the whole graph, and gives it the instance's slots and montages. */
USTRUCT()
struct POSEPLAN_API FPosePlanAnimInstanceProxy : public FAnimInstanceProxy
{
	GENERATED_BODY()

public:
	FPosePlanAnimInstanceProxy() = default;
	explicit FPosePlanAnimInstanceProxy(UAnimInstance* InAnimInstance);

	/** Registers those that this initialisation of the instance has not registered yet. */
	void RegisterPlanSlots();

	const TArray<FMontageEvaluationState>& GetMontages() const;

	/** All the time since the last call. A server may tick the instance for several moves, and then update its graph once. */
	float TakeElapsedSeconds();

protected:
	virtual FAnimNode_Base* GetCustomRootNode() override;
	virtual void GetCustomNodes(TArray<FAnimNode_Base*>& OutNodes) override;
	virtual void PreUpdate(UAnimInstance* InAnimInstance, float InDeltaSeconds) override;
	virtual void PostUpdate(UAnimInstance* InAnimInstance) const override;

private:
	FAnimNode_PosePlan PlanNode;
	TArray<FName> RegisteredPlanSlots;
	FGraphTraversalCounter PlanSlotsCounter;
	float ElapsedSeconds = 0.0f;
};

/**
 * Pick it as a mesh's Anim Class. It runs the plan of the mesh's PosePlan component, or else the stock plan.
 * A Blueprint child would be an Anim Blueprint, whose own empty graph would replace the plan.
 */
UCLASS(Transient, NotBlueprintable)
class POSEPLAN_API UPosePlanAnimInstance : public UAnimInstance
{
	GENERATED_BODY()

public:
	UPosePlanAnimInstance();

protected:
	virtual FAnimInstanceProxy* CreateAnimInstanceProxy() override;
};
