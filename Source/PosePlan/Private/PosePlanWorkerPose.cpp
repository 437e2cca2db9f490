// The half of FPosePlanWorker that makes poses.

#include "Animation/AnimSequence.h"
#include "Animation/AnimationPoseData.h"
#include "Animation/AttributesRuntime.h"
#include "BoneContainer.h"
#include "BoneIndices.h"
#include "BonePose.h"
#include "Misc/ScopeLock.h"
#include "PosePlanConvert.h"
#include "PosePlanEngineCalls.h"
#include "PosePlanMeshBones.h"
#include "PosePlanWorker.h"

namespace PosePlan
{
static void AppendPose(const FCompactPose& Pose, TArray<poseplan::PoseBone>& InOutBones)
{
	const int32 NumBones = Pose.GetNumBones();
	const int32 Start = InOutBones.AddUninitialized(NumBones);
	poseplan::PoseBone* Bones = InOutBones.GetData() + Start;
	for (int32 Index = 0; Index < NumBones; ++Index)
	{
		Bones[Index] = ToPoseBone(Pose[FCompactPoseBoneIndex(Index)]);
	}
}

static void CopyToPose(const TArray<poseplan::PoseBone>& Source, FCompactPose& OutPose)
{
	const int32 NumBones = Source.Num();
	const poseplan::PoseBone* Bones = Source.GetData();
	for (int32 Index = 0; Index < NumBones; ++Index)
	{
		OutPose[FCompactPoseBoneIndex(Index)] = ToTransform(Bones[Index]);
	}
}
} // namespace PosePlan

void FPosePlanWorker::SetBones(const FBoneContainer& Container)
{
	const FScopeLock Guard(&Lock);
	SetBonesLocked(Container);
}

void FPosePlanWorker::SetBonesLocked(const FBoneContainer& Container)
{
	if (!Container.IsValid())
	{
		return;
	}
	// Rust reports a refusal as a diagnostic.
	Node->set_bones(FPosePlanMeshBones(Container).Get());
	BonesSerial = Container.GetSerialNumber();
	ResultBones.SetNumZeroed(Container.GetBoneIndicesArray().Num());
}

void FPosePlanWorker::Evaluate(FAnimationPoseData& Data, bool bHasInput)
{
	const FScopeLock Guard(&Lock);
	FCompactPose& Pose = Data.GetPose();
	if (!Compiled.IsValid() || !EvaluatePlan(Pose, Data.GetCurve(), bHasInput))
	{
		if (!bHasInput)
		{
			Pose.ResetToRefPose();
		}
	}
}

bool FPosePlanWorker::EvaluatePlan(FCompactPose& Pose, FBlendedCurve& Curve, bool bHasInput)
{
	const FBoneContainer& Container = Pose.GetBoneContainer();
	if (BonesSerial != Container.GetSerialNumber() || ResultBones.Num() != Pose.GetNumBones())
	{
		SetBonesLocked(Container);
	}

	InputBones.Reset();
	if (bHasInput)
	{
		PosePlan::AppendPose(Pose, InputBones);
	}
	SampleRequests(Container);
	Curves.ReadInput(*Compiled, Curve);

	const poseplan::Status Status = Node->evaluate(PosePlan::ToSlice(InputBones), PosePlan::ToSlice(RequestedBones), Curves.GetHostValues(),
		PosePlan::ToMutableSlice(ResultBones), Curves.GetResultBuffer());
	if (Status == poseplan::Status::WrongLength || ResultBones.Num() != Pose.GetNumBones())
	{
		return false;
	}

	PosePlan::CopyToPose(ResultBones, Pose);
	Curves.WriteResult(*Compiled, Curve);
	return true;
}

void FPosePlanWorker::SampleRequests(const FBoneContainer& Container)
{
	RequestedBones.Reset();
	for (int32 Index = 0; Index < NumRequests; ++Index)
	{
		const poseplan::PoseRequest& Request = Requests[Index];
		FCompactPose Pose;
		Pose.SetBoneContainer(&Container);
		FBlendedCurve Curve;
		Curve.InitFrom(Container);
		UE::Anim::FStackAttributeContainer Attributes;
		FAnimationPoseData Data(Pose, Curve, Attributes);
		if (!Sample(Request, Data))
		{
			if (Request.additive == poseplan::Additive::No)
			{
				Pose.ResetToRefPose();
			}
			else
			{
				Pose.ResetToAdditiveIdentity();
			}
		}
		PosePlan::AppendPose(Pose, RequestedBones);
		Curves.ReadRequested(*Compiled, Index, Curve);
	}
}

bool FPosePlanWorker::Sample(const poseplan::PoseRequest& Request, FAnimationPoseData& OutPose) const
{
	if (Request.owner == poseplan::ClipOwner::Montage)
	{
		return Montages.Sample(Request.index, Request.phase, OutPose);
	}
	const UAnimSequence* Sequence = nullptr;
	if (Request.owner == poseplan::ClipOwner::Host)
	{
		Sequence = FindHosted(Request.index);
	}
	else if (const FPosePlanClipLink* Link = Compiled->FindLink(Request.index))
	{
		Sequence = Link->Sequence;
	}
	if (Sequence == nullptr)
	{
		return false;
	}

	// A baked clip with root motion has its root locked in every mode, and this one must look the same.
	PosePlan::SampleAsset(*Sequence, Request.phase * Sequence->GetPlayLength(), true, OutPose);
	return true;
}
