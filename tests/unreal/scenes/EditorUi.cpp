// The Content Browser's menu entry and the Anim Blueprint node, without their windows.

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "AnimGraphNode_PosePlan.h"
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "ContentBrowserMenuContexts.h"
#include "Kismet2/CompilerResultsLog.h"
#include "PosePlanAsset.h"
#include "PosePlanEditorLibrary.h"
#include "PosePlanTestEditor.h"
#include "StandIn/Menus.h"
#include "ToolMenuContext.h"
#include "UObject/Package.h"

namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FEditorUiScene, "PosePlan.Scene.EditorUi", InEditor)
static FString NodeWarnings(FEditorWorld& W, UPosePlanAsset* Plan, const TArray<FName>& LinkedPins)
{
	UAnimGraphNode_PosePlan* GraphNode = NewObject<UAnimGraphNode_PosePlan>();
	GraphNode->Node.Plan = Plan;
	for (const FName Pin : LinkedPins)
	{
		GraphNode->CreatePin(EGPD_Input, NAME_None, Pin)->MakeLinkTo(NewObject<UEdGraphNode>()->CreatePin(EGPD_Output, NAME_None, Pin));
	}

	FCompilerResultsLog Log;
	GraphNode->ValidateAnimNodeDuringCompilation(&W.Skeleton, Log);
	FString Warnings = Log.NumWarnings > 0 ? TEXT("Warning: ") : TEXT("");
	for (const TSharedRef<FTokenizedMessage>& Message : Log.Messages)
	{
		Warnings += Message->ToText().ToString();
	}
	return Warnings;
}
END_DEFINE_SPEC(FEditorUiScene)

void FEditorUiScene::Define()
{
	It("creates a plan beside the selected clips, and never over another", [this]()
	{
		FEditorWorld W;
		UAnimSequence& First = *W.MakeSequence(W.Skeleton, SwayKeys(W.Bones, 1));
		UContentBrowserAssetContextMenuContext* Selection = NewObject<UContentBrowserAssetContextMenuContext>();
		Selection->SelectedAssets = {FAssetData(&First), FAssetData(&W.MakeSway(2))};
		FToolMenuContext Context;
		Context.AddObject(Selection);

		for (const TCHAR* Suffix : {TEXT("_Plan"), TEXT("_Plan1")})
		{
			TestTrue(TEXT("The menu has the entry"), StandIn::ClickMenuEntry(TEXT("PosePlan_CreateFromClips"), Context));
			const FString Path = First.GetPackage()->GetName() + Suffix + TEXT(".") + First.GetName() + Suffix;
			const UPosePlanAsset* Plan = W.Adopt(FindObject<UPosePlanAsset>(nullptr, *Path));
			TestTrue(Path, UPosePlanEditorLibrary::IsPlanValid(Plan) && Plan->Clips.Num() == 2);
		}
	});

	It("warns of what a node in an Anim Blueprint will not do", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		const auto WithLayer = [&](const TCHAR* Source)
		{ return W.Adopt(W.MakePlan(W.OneClipText(Sway) + TEXT("[[layers]]\nname = \"more\"\nsource = ") + Source, {})); };
		UPosePlanAsset* Plain = &W.MakeOneClipPlan(Sway);
		TestEqual(TEXT("No plan"), NodeWarnings(W, nullptr, {TEXT("Input")}), TEXT(""));
		TestEqual(TEXT("No input"), NodeWarnings(W, Plain, {}), TEXT(""));
		TestEqual(TEXT("An input that is used"), NodeWarnings(W, WithLayer(TEXT("{ input = true }")), {TEXT("Input")}), TEXT(""));
		TestEqual(TEXT("A plan from a pin"), NodeWarnings(W, Plain, {TEXT("Input"), TEXT("Plan")}), TEXT(""));
		TestTrue(TEXT("An input that is not used"), NodeWarnings(W, Plain, {TEXT("Input")}).Contains(TEXT("Warning: @@ ignores")));
		const FString OfSlots =
			NodeWarnings(W, W.Adopt(UPosePlanEditorLibrary::CreatePlanFromClips(NewPackageName(), {&Sway})), {TEXT("Input")});
		TestTrue(TEXT("A plan from clips gets only a note"), OfSlots.Contains(TEXT("stay empty")) && !OfSlots.Contains(TEXT("Warning")));

		ExpectProblem(*this, TEXT("nonsense"));
		TestTrue(TEXT("A broken plan"), NodeWarnings(W, WithLayer(TEXT("{ clip = \"nonsense\" }")), {}).Contains(TEXT("does not compile")));
	});
}
} // namespace PosePlanTests
#endif
