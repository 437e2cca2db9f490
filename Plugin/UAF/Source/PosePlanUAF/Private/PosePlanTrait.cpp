#include "Components/SkeletalMeshComponent.h"
#include "PosePlanAsset.h"
#include "PosePlanEvaluationTask.h"
#include "PosePlanTraitData.h"
#include "PosePlanTraitState.h"
#include "TraitCore/ExecutionContext.h"
#include "TraitCore/Trait.h"
#include "TraitCore/TraitBinding.h"
#include "TraitInterfaces/IEvaluate.h"
#include "TraitInterfaces/IUpdate.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanTraitData)

namespace UE::UAF
{
struct FPosePlanTrait : FAdditiveTrait, IUpdate, IEvaluate
{
	DECLARE_ANIM_TRAIT(FPosePlanTrait, FAdditiveTrait)

	using FSharedData = FPosePlanTraitSharedData;

	struct FInstanceData : FTrait::FInstanceData
	{
		TSharedRef<FPosePlanTraitState> State = FPosePlanTraitState::Create();
	};

	virtual void PreUpdate(
		FUpdateTraversalContext& Context, const TTraitBinding<IUpdate>& Binding, const FTraitUpdateState& TraitState) const override
	{
		FPosePlanTraitState& State = *Binding.GetInstanceData<FInstanceData>()->State;
		State.Update(Context.GetBindingObject(), Binding.GetSharedData<FSharedData>()->Plan, TraitState.GetDeltaTime());
		IUpdate::PreUpdate(Context, Binding, TraitState);
	}

	virtual void PostEvaluate(FEvaluateTraversalContext& Context, const TTraitBinding<IEvaluate>& Binding) const override
	{
		// The traits below go first, so that their pose is on the stack.
		IEvaluate::PostEvaluate(Context, Binding);

		FPosePlanEvaluationTask Task;
		Task.State = Binding.GetInstanceData<FInstanceData>()->State;
		Context.AppendTask(MoveTemp(Task));
	}
};

AUTO_REGISTER_ANIM_TRAIT(FPosePlanTrait)

#define POSEPLAN_TRAIT_INTERFACES(Generate) Generate(IUpdate) Generate(IEvaluate)
GENERATE_ANIM_TRAIT_IMPLEMENTATION(
	FPosePlanTrait, POSEPLAN_TRAIT_INTERFACES, NULL_ANIM_TRAIT_INTERFACE_ENUMERATOR, NULL_ANIM_TRAIT_EVENT_ENUMERATOR)
#undef POSEPLAN_TRAIT_INTERFACES
} // namespace UE::UAF
