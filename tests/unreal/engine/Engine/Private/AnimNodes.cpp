#include "StandIn/AnimNodes.h"

#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimSequence.h"

void FStandInSourceNode::Initialize_AnyThread(const FAnimationInitializeContext&)
{
	Time = 0.0f;
}

void FStandInSourceNode::Update_AnyThread(const FAnimationUpdateContext& Context)
{
	Time = Sequence ? FMath::Fmod(Time + Context.GetDeltaTime(), Sequence->GetPlayLength()) : Time + Context.GetDeltaTime();
}

void FStandInSourceNode::Evaluate_AnyThread(FPoseContext& Output)
{
	FAnimationPoseData PoseData(Output);
	Sequence ? Sequence->GetAnimationPose(PoseData, FAnimExtractContext(Time, Output.AnimInstanceProxy->ShouldExtractRootMotion()))
			 : Output.ResetToRefPose();
	for (const UE::Anim::FCurveElement& Curve : Curves)
	{
		Output.Curve.Set(Curve.Name, Curve.Value);
	}
	if (!AttributeName.IsNone())
	{
		Output.CustomAttributes.FindOrAdd<FFloatAnimationAttribute>({AttributeName, FCompactPoseBoneIndex(0)})->Value = AttributeValue;
	}
}

void FStandInSourceNode::GatherDebugData(FNodeDebugData& DebugData)
{
	DebugData.AddDebugItem(DebugData.GetNodeName(this), true);
}

void FStandInSlotNode::Initialize_AnyThread(const FAnimationInitializeContext& Context)
{
	Source.Initialize(Context);
	FAnimInstanceProxy& Proxy = *Context.AnimInstanceProxy;
	if (!Registered.IsSynchronized_Counter(Proxy.GetSlotNodeInitializationCounter()))
	{
		Registered.SynchronizeWith(Proxy.GetSlotNodeInitializationCounter());
		Proxy.RegisterSlotNodeWithAnimInstance(SlotName);
	}
}

void FStandInSlotNode::CacheBones_AnyThread(const FAnimationCacheBonesContext& Context)
{
	Source.CacheBones(Context);
}

void FStandInSlotNode::Update_AnyThread(const FAnimationUpdateContext& Context)
{
	Context.AnimInstanceProxy->GetSlotWeight(SlotName, SlotWeight, SourceWeight, TotalWeight);
	Context.AnimInstanceProxy->UpdateSlotNodeWeight(SlotName, SlotWeight, Context.GetFinalBlendWeight());
	if (FAnimWeight::IsRelevant(SourceWeight))
	{
		Source.Update(Context.FractionalWeight(SourceWeight));
	}
}

void FStandInSlotNode::Evaluate_AnyThread(FPoseContext& Output)
{
	FPoseContext Input(Output);
	if (FAnimWeight::IsRelevant(SourceWeight))
	{
		Source.Evaluate(Input);
	}
	FAnimationPoseData Blended(Output);
	Output.AnimInstanceProxy->SlotEvaluatePose(SlotName, FAnimationPoseData(Input), SourceWeight, Blended, SlotWeight, TotalWeight);
}

void FStandInSlotNode::GatherDebugData(FNodeDebugData& DebugData)
{
	DebugData.AddDebugItem(DebugData.GetNodeName(this));
	Source.GatherDebugData(DebugData);
}
