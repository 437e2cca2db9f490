#pragma once

#include "Animation/AnimNodeBase.h"
#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "PosePlanRunner.h"

#include "AnimNode_PosePlan.generated.h"

class UAnimInstance;
class UPosePlanAsset;

/** Runs a plan, as the root of UPosePlanAnimInstance or as a node in an Anim Blueprint. */
USTRUCT(BlueprintInternalUseOnly)
struct POSEPLAN_API FAnimNode_PosePlan : public FAnimNode_Base
{
	GENERATED_BODY()

public:
	/** What the plan's input layer shows. Its attributes, and curves that the plan lacks, pass through. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Links")
	FPoseLink Input;

	/** With none, the node runs the plan of the mesh's PosePlan component. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Settings", Meta = (PinHiddenByDefault))
	TObjectPtr<UPosePlanAsset> Plan;

	virtual bool NeedsOnInitializeAnimInstance() const override;
	virtual void OnInitializeAnimInstance(const FAnimInstanceProxy* InProxy, const UAnimInstance* InAnimInstance) override;
	virtual bool HasPreUpdate() const override;
	virtual void PreUpdate(const UAnimInstance* InAnimInstance) override;
	virtual bool NeedsDynamicReset() const override;
	virtual void ResetDynamics(ETeleportType InTeleportType) override;
	virtual void Initialize_AnyThread(const FAnimationInitializeContext& Context) override;
	virtual void CacheBones_AnyThread(const FAnimationCacheBonesContext& Context) override;
	virtual void Update_AnyThread(const FAnimationUpdateContext& Context) override;
	virtual void Evaluate_AnyThread(FPoseContext& Output) override;
	virtual void GatherDebugData(FNodeDebugData& DebugData) override;

private:
	friend struct FPosePlanAnimInstanceProxy;

	FPosePlanRunner Runner;

	/** True only for the node inside FPosePlanAnimInstanceProxy. */
	bool bIsNativeRoot = false;
};
