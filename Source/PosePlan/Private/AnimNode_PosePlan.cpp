#include "AnimNode_PosePlan.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimationPoseData.h"
#include "Components/SkeletalMeshComponent.h"
#include "PosePlanAnimInstance.h"
#include "PosePlanAsset.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(AnimNode_PosePlan)

bool FAnimNode_PosePlan::NeedsOnInitializeAnimInstance() const
{
	return true;
}

void FAnimNode_PosePlan::OnInitializeAnimInstance(const FAnimInstanceProxy* InProxy, const UAnimInstance* InAnimInstance)
{
	FAnimNode_Base::OnInitializeAnimInstance(InProxy, InAnimInstance);

	// The engine may evaluate before it ever updates.
	PreUpdate(InAnimInstance);
}

bool FAnimNode_PosePlan::HasPreUpdate() const
{
	return true;
}

void FAnimNode_PosePlan::PreUpdate(const UAnimInstance* InAnimInstance)
{
	FPosePlanHost Host;
	Host.Mesh = InAnimInstance->GetSkelMeshComponent();
	Host.AnimInstance = InAnimInstance;
	Host.Plan = Plan;
	Host.bDefaultToStockPlan = bIsNativeRoot;
	Runner.TakeSnapshot(Host);
}

bool FAnimNode_PosePlan::NeedsDynamicReset() const
{
	return true;
}

void FAnimNode_PosePlan::ResetDynamics(ETeleportType /*InTeleportType*/)
{
	Runner.Teleport();
}

void FAnimNode_PosePlan::Initialize_AnyThread(const FAnimationInitializeContext& Context)
{
	FAnimNode_Base::Initialize_AnyThread(Context);
	Input.Initialize(Context);
	Runner.Restart();
	if (bIsNativeRoot)
	{
		static_cast<FPosePlanAnimInstanceProxy*>(Context.AnimInstanceProxy)->RegisterPlanSlots();
	}
}

void FAnimNode_PosePlan::CacheBones_AnyThread(const FAnimationCacheBonesContext& Context)
{
	FAnimNode_Base::CacheBones_AnyThread(Context);
	Input.CacheBones(Context);
	Runner.SetBones(Context.AnimInstanceProxy->GetRequiredBones());
}

void FAnimNode_PosePlan::Update_AnyThread(const FAnimationUpdateContext& Context)
{
	FAnimNode_Base::Update_AnyThread(Context);

	FPosePlanStep Step;
	Step.DeltaSeconds = Context.GetDeltaTime();
	Step.BlendWeight = Context.GetFinalBlendWeight();
	Step.RootMotionWeight = Step.BlendWeight * Context.GetRootMotionWeightModifier();
	Step.Proxy = Context.AnimInstanceProxy;
	if (bIsNativeRoot)
	{
		// Montages are read here because they advance after PreUpdate.
		FPosePlanAnimInstanceProxy* Proxy = static_cast<FPosePlanAnimInstanceProxy*>(Context.AnimInstanceProxy);
		Proxy->RegisterPlanSlots();
		Step.Montages = &Proxy->GetMontages();
		Step.DeltaSeconds = Proxy->TakeElapsedSeconds();
	}
	else
	{
		GetEvaluateGraphExposedInputs().Execute(Context);
	}

	const FPosePlanStepResult Result = Runner.Update(Step);
	if (Input.GetLinkNode() != nullptr)
	{
		Input.Update(Context.FractionalWeight(Result.InputWeight));
	}
}

void FAnimNode_PosePlan::Evaluate_AnyThread(FPoseContext& Output)
{
	const bool bHasInput = Input.GetLinkNode() != nullptr;
	if (bHasInput)
	{
		Input.Evaluate(Output);
	}
	FAnimationPoseData Data(Output.Pose, Output.Curve, Output.CustomAttributes);
	Runner.Evaluate(Data, bHasInput);
}

void FAnimNode_PosePlan::GatherDebugData(FNodeDebugData& DebugData)
{
	DebugData.AddDebugItem(DebugData.GetNodeName(this));
	TArray<FString> Lines;
	Runner.Explain().ParseIntoArrayLines(Lines);
	for (const FString& Line : Lines)
	{
		DebugData.AddDebugItem(Line);
	}
	Input.GatherDebugData(DebugData);
}
