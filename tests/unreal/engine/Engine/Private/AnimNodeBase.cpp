#include "Animation/AnimNodeBase.h"

#include "Animation/AnimInstanceProxy.h"

FAnimationPoseData::FAnimationPoseData(FPoseContext& InPoseContext)
	: FAnimationPoseData(InPoseContext.Pose, InPoseContext.Curve, InPoseContext.CustomAttributes)
{
}

FPoseContext::FPoseContext(FAnimInstanceProxy* InAnimInstanceProxy, bool bInExpectsAdditivePose)
	: FAnimationBaseContext(InAnimInstanceProxy)
	, bExpectsAdditivePose(bInExpectsAdditivePose)
{
	Pose.SetBoneContainer(&AnimInstanceProxy->GetRequiredBones());
	Curve.InitFrom(AnimInstanceProxy->GetRequiredBones());
}

FPoseContext::FPoseContext(const FPoseContext& SourceContext, bool bInOverrideExpectsAdditivePose)
	: FPoseContext(SourceContext.AnimInstanceProxy, SourceContext.bExpectsAdditivePose || bInOverrideExpectsAdditivePose)
{
}

FPoseContext& FPoseContext::operator=(const FPoseContext& Other)
{
	AnimInstanceProxy = Other.AnimInstanceProxy;
	Pose = Other.Pose;
	Curve = Other.Curve;
	CustomAttributes = Other.CustomAttributes;
	bExpectsAdditivePose = Other.bExpectsAdditivePose;
	return *this;
}

void FPoseContext::ResetToRefPose()
{
	bExpectsAdditivePose ? Pose.ResetToAdditiveIdentity() : Pose.ResetToRefPose();
}

void FNodeDebugData::AddDebugItem(FString DebugData, bool /*bPoseSource*/)
{
	Lines.Add({MoveTemp(DebugData)});
}

void FExposedValueHandler::Execute(const FAnimationBaseContext&) const
{
	if (CopyPins)
	{
		CopyPins();
	}
}

void FPoseLinkBase::Initialize(const FAnimationInitializeContext& Context)
{
	LinkedNode = LinkedNode ? LinkedNode : NodeToLink;
	if (LinkedNode)
	{
		LinkedNode->Initialize_AnyThread(Context);
	}
}

void FPoseLinkBase::CacheBones(const FAnimationCacheBonesContext& Context)
{
	if (LinkedNode)
	{
		LinkedNode->CacheBones_AnyThread(Context);
	}
}

void FPoseLinkBase::Update(const FAnimationUpdateContext& Context)
{
	if (LinkedNode)
	{
		LinkedNode->Update_AnyThread(Context);
	}
}

void FPoseLinkBase::GatherDebugData(FNodeDebugData& DebugData)
{
	if (LinkedNode)
	{
		LinkedNode->GatherDebugData(DebugData);
	}
}

void FPoseLink::Evaluate(FPoseContext& Output)
{
	if (LinkedNode)
	{
		LinkedNode->Evaluate_AnyThread(Output);
	}
	else
	{
		Output.ResetToRefPose();
	}
}
