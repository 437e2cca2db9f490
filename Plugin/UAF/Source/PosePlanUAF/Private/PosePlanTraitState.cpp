#include "PosePlanTraitState.h"

#include "Animation/AnimCurveFilter.h"
#include "Animation/AnimRootMotionProvider.h"
#include "Animation/AnimationPoseData.h"
#include "BoneIndices.h"
#include "BonePose.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/SkeletalMesh.h"
#include "EvaluationVM/KeyframeState.h"
#include "HAL/CriticalSection.h"
#include "LODPose.h"
#include "Misc/ScopeLock.h"
#include "PosePlanAsset.h"
#include "ReferencePose.h"
#include "ReferenceSkeleton.h"

namespace PosePlan
{
static FCriticalSection GTraitStatesLock;
static TArray<TWeakPtr<FPosePlanTraitState>> GTraitStates;
} // namespace PosePlan

TSharedRef<FPosePlanTraitState> FPosePlanTraitState::Create()
{
	const TSharedRef<FPosePlanTraitState> State = MakeShared<FPosePlanTraitState>();
	const FScopeLock Guard(&PosePlan::GTraitStatesLock);
	PosePlan::GTraitStates.Emplace(State);
	return State;
}

void FPosePlanTraitState::TakeSnapshots()
{
	const FScopeLock Guard(&PosePlan::GTraitStatesLock);
	PosePlan::GTraitStates.RemoveAll([](const TWeakPtr<FPosePlanTraitState>& State) { return !State.IsValid(); });
	for (const TWeakPtr<FPosePlanTraitState>& Weak : PosePlan::GTraitStates)
	{
		if (const TSharedPtr<FPosePlanTraitState> State = Weak.Pin(); State.IsValid())
		{
			FPosePlanHost Host;
			Host.Mesh = State->Mesh.Get();
			Host.Plan = State->Plan.Get();
			State->Runner.TakeSnapshot(Host);
		}
	}
}

void FPosePlanTraitState::Update(
	const TWeakObjectPtr<const USkeletalMeshComponent>& InMesh, const UPosePlanAsset* InPlan, float DeltaSeconds)
{
	Mesh = InMesh;
	Plan = InPlan;

	FPosePlanStep Step;
	Step.DeltaSeconds = DeltaSeconds;
	const FPosePlanStepResult Result = Runner.Update(Step);
	RootMotion.Reset();
	if (Result.bHasRootMotion)
	{
		RootMotion = Result.RootMotion;
	}
}

void FPosePlanTraitState::Evaluate(UE::UAF::FKeyframeState& InOutKeyframe)
{
	UE::UAF::FLODPose& LodPose = InOutKeyframe.Pose;
	const USkeletalMesh* MeshAsset = LodPose.RefPose != nullptr ? LodPose.RefPose->SkeletalMesh.Get() : nullptr;
	if (MeshAsset == nullptr || LodPose.GetNumBones() == 0)
	{
		return;
	}
	if (MappedMesh.Get() != MeshAsset || MappedLod != LodPose.LODLevel || LodTransforms.Num() != LodPose.GetNumBones())
	{
		MapBones(LodPose, *MeshAsset);
	}

	FCompactPose Pose;
	Pose.SetBoneContainer(&Bones);
	LodPose.CopyTransformsTo(LodTransforms);
	for (int32 Bone = 0; Bone < LodIndexOfBone.Num(); ++Bone)
	{
		Pose[FCompactPoseBoneIndex(Bone)] = LodTransforms[LodIndexOfBone[Bone]];
	}

	FAnimationPoseData Data(Pose, InOutKeyframe.Curves, InOutKeyframe.Attributes);
	Runner.Evaluate(Data, true);

	for (int32 Bone = 0; Bone < LodIndexOfBone.Num(); ++Bone)
	{
		LodTransforms[LodIndexOfBone[Bone]] = Pose[FCompactPoseBoneIndex(Bone)];
	}
	LodPose.CopyTransformsFrom(LodTransforms);

	const UE::Anim::IAnimRootMotionProvider* Provider = UE::Anim::IAnimRootMotionProvider::Get();
	if (Provider != nullptr && RootMotion.IsSet())
	{
		Provider->SetRootMotion(RootMotion.GetValue(), InOutKeyframe.Attributes);
	}
}

void FPosePlanTraitState::MapBones(const UE::UAF::FLODPose& Pose, const USkeletalMesh& MeshAsset)
{
	// UAF sorts bones by the LOD that drops them. A compact pose keeps the mesh's order.
	const FReferenceSkeleton& MeshBones = MeshAsset.GetRefSkeleton();
	TArray<FBoneIndexType> Required;
	LodIndexOfBone.Reset();
	for (int32 MeshIndex = 0; MeshIndex < MeshBones.GetNum(); ++MeshIndex)
	{
		// The index is unsigned, so a missing bone's is past the end too.
		const int32 LodIndex = Pose.FindLODBoneIndexFromBoneName(MeshBones.GetBoneName(MeshIndex));
		if (LodIndex < Pose.GetNumBones())
		{
			Required.Add(static_cast<FBoneIndexType>(MeshIndex));
			LodIndexOfBone.Add(LodIndex);
		}
	}
	Bones.InitializeTo(Required, UE::Anim::FCurveFilterSettings(), MeshAsset);
	Runner.SetBones(Bones);

	LodTransforms.SetNum(Pose.GetNumBones());
	MappedMesh = &MeshAsset;
	MappedLod = Pose.LODLevel;
}
