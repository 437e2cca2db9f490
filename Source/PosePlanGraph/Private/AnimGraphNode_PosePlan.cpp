#include "AnimGraphNode_PosePlan.h"

#include "EdGraph/EdGraphPin.h"
#include "Kismet2/CompilerResultsLog.h"
#include "PosePlanAsset.h"
#include "PosePlanCompiled.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(AnimGraphNode_PosePlan)

#define LOCTEXT_NAMESPACE "AnimGraphNode_PosePlan"

FText UAnimGraphNode_PosePlan::GetNodeTitle(ENodeTitleType::Type TitleType) const
{
	return LOCTEXT("Title", "Pose Plan");
}

FText UAnimGraphNode_PosePlan::GetTooltipText() const
{
	return LOCTEXT("Tooltip", "Runs a pose plan. The plan's input layer shows the pose that comes in.");
}

FText UAnimGraphNode_PosePlan::GetMenuCategory() const
{
	return LOCTEXT("Category", "PosePlan");
}

bool UAnimGraphNode_PosePlan::HasLinkTo(FName PinName) const
{
	const UEdGraphPin* Pin = FindPin(PinName);
	return Pin != nullptr && !Pin->LinkedTo.IsEmpty();
}

void UAnimGraphNode_PosePlan::ValidateAnimNodeDuringCompilation(USkeleton* ForSkeleton, FCompilerResultsLog& MessageLog)
{
	Super::ValidateAnimNodeDuringCompilation(ForSkeleton, MessageLog);

	// Nothing is known of a plan that is chosen at run time, or that is still loading with the Blueprint.
	const UPosePlanAsset* Plan = Node.Plan;
	if (Plan == nullptr || Plan->HasAnyFlags(RF_NeedLoad | RF_NeedPostLoad) || HasLinkTo(GET_MEMBER_NAME_CHECKED(FAnimNode_PosePlan, Plan)))
	{
		return;
	}

	const UPosePlanCompiled* Compiled = Plan->GetCompiled();
	if (Compiled == nullptr)
	{
		MessageLog.Warning(
			*LOCTEXT("PlanHasErrors", "@@ has a plan that does not compile. See the PosePlan message log.").ToString(), this);
		return;
	}

	if (HasLinkTo(GET_MEMBER_NAME_CHECKED(FAnimNode_PosePlan, Input)) && !Compiled->HasInputLayer())
	{
		MessageLog.Warning(
			*LOCTEXT("NoInputLayer", "@@ ignores the bones of its input pose, because its plan has no input layer.").ToString(), this);
	}
	if (!Compiled->GetNames(EPosePlanPart::Slot).IsEmpty())
	{
		// Not a warning: a plan that was made from clips has slots, and may serve a PosePlanAnimInstance too.
		MessageLog.Note(*LOCTEXT("HasSlots",
							"@@ has a plan with slots, which stay empty of the engine's montages here. Play those through a Slot node.")
							.ToString(),
			this);
	}
}

#undef LOCTEXT_NAMESPACE
