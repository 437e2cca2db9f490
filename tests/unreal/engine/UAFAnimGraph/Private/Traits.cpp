#include "StandIn/Traits.h"

#include "Components/SkeletalMeshComponent.h"
#include "Engine/SkeletalMesh.h"
#include "EvaluationVM/EvaluationVM.h"
#include "Misc/MemStack.h"
#include "TraitInterfaces/IEvaluate.h"
#include "TraitInterfaces/IUpdate.h"

namespace StandIn
{
static FTraitKind RegisteredTrait;

template <class InterfaceType>
struct TBoundTrait : UE::UAF::TTraitBinding<InterfaceType>
{
	TBoundTrait(const FAnimNextTraitSharedData& Shared, UE::UAF::FTraitInstanceData& Instance)
	{
		this->SharedData = &Shared;
		this->InstanceData = &Instance;
	}
};

struct FUpdating : UE::UAF::FUpdateTraversalContext
{
	using FUpdateTraversalContext::BindingObject;
};

struct FEvaluating : UE::UAF::FEvaluateTraversalContext
{
	using FEvaluateTraversalContext::Tasks;
};

struct FGivenPose : UE::UAF::FLODPoseStack
{
	using FLODPoseStack::Transforms;
};

bool RegisterTrait(const FTraitKind& Kind)
{
	RegisteredTrait = Kind;
	return true;
}

FTraitInstance::FTraitInstance(const FAnimNextTraitSharedData& InSharedData, const USkeletalMeshComponent& InMesh)
	: SharedData(InSharedData)
	, Mesh(InMesh)
	, InstanceData(RegisteredTrait.MakeInstanceData())
{
}

void FTraitInstance::Update(float DeltaSeconds)
{
	FUpdating Context;
	Context.BindingObject = &Mesh;
	RegisteredTrait.Update->PreUpdate(
		Context, TBoundTrait<UE::UAF::IUpdate>(SharedData, *InstanceData), UE::UAF::FTraitUpdateState(DeltaSeconds));
}

TArray<FTransform> FTraitInstance::Evaluate(const TArray<FName>& LodBones, int32 LodLevel, const TArray<FTransform>& Input)
{
	const FMemMark Mark(FMemStack::Get());
	UE::UAF::FReferencePose Reference;
	Reference.SkeletalMesh = Mesh.GetSkeletalMeshAsset();
	for (int32 Index = 0; Index < LodBones.Num(); ++Index)
	{
		Reference.BoneNameToLODBoneIndexMap.Add(LodBones[Index], static_cast<FBoneIndexType>(Index));
	}
	FGivenPose Given;
	Given.RefPose = &Reference;
	Given.LODLevel = LodLevel;
	Given.Transforms = Input;

	TUniquePtr<UE::UAF::FKeyframeState> Keyframe = MakeUnique<UE::UAF::FKeyframeState>();
	Keyframe->Pose = static_cast<const UE::UAF::FLODPoseStack&>(Given);
	UE::UAF::FEvaluationVM VM;
	VM.PushValue(UE::UAF::KEYFRAME_STACK_NAME, MoveTemp(Keyframe));

	FEvaluating Context;
	RegisteredTrait.Evaluate->PostEvaluate(Context, TBoundTrait<UE::UAF::IEvaluate>(SharedData, *InstanceData));
	for (const TSharedPtr<FAnimNextEvaluationTask>& Task : Context.Tasks)
	{
		Task->Execute(VM);
	}

	const bool bHasResult = VM.PopValue(UE::UAF::KEYFRAME_STACK_NAME, Keyframe);
	check(bHasResult);
	TArray<FTransform> Result = Input;
	Keyframe->Pose.CopyTransformsTo(Result);
	return Result;
}
}
