#include "CoreMinimal.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "Misc/AutomationTest.h"
#include "PosePlanAsset.h"
#include "PosePlanComponent.h"
#include "PosePlanEditorLibrary.h"
#include "PosePlanTestEditor.h"
#include "PosePlanTestPoses.h"
#include "UObject/Package.h"

namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FSubPlansSpec, "PosePlan.Asset.SubPlans", InEditor)
/** Source is on line 4. Its $1 and $2 are the two assets. */
static FString TextWith(const FEditorWorld& W, const TCHAR* Source, const TArray<const UObject*>& Assets = {})
{
	TArray<const UObject*> All = {&W.Skeleton};
	All.Append(Assets);
	return NameAssets(FString(TEXT("skeleton = $0\n[[layers]]\nname = 'top'\nsource = ")) + Source, All);
}

static UPosePlanAsset& Including(FEditorWorld& W, const UObject& SubPlan)
{
	return *W.Adopt(W.MakePlan(TextWith(W, TEXT("{ plan = $1 }"), {&SubPlan}), {}));
}
END_DEFINE_SPEC(FSubPlansSpec)

void FSubPlansSpec::Define()
{
	It("links plan assets as layers", [this]()
	{
		FEditorWorld W;
		const UAnimSequence& Unarmed = W.MakeSway(1);
		const UAnimSequence& Rifle = W.MakeSway(2);
		const FString Text = TextWith(W, TEXT("{ linked = { name = 'weapon', plans = { unarmed = $1, rifle = $2 }, transition = 0 } }"),
			{&W.MakeOneClipPlan(Unarmed), &Including(W, W.MakeOneClipPlan(Rifle))});
		const FTestActor Hero = W.Spawn(W.Mesh, W.Adopt(W.MakePlan(Text, {})));
		W.Tick(2);
		TestShows(*this, TEXT("At first"), *Hero.Mesh, EnginePose(Unarmed, W.Mesh, 2 * FrameSeconds));
		TestTrue(TEXT("It links"), Hero.Component->LinkLayer(TEXT("weapon"), TEXT("rifle")));
		W.Tick(5);
		TestShows(*this, TEXT("Two assets deep"), *Hero.Mesh, EnginePose(Rifle, W.Mesh, 5 * FrameSeconds));
	});

	It("follows a plan asset that is edited, or moves, or whose clip moves", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Second = W.MakeSway(2);
		UPosePlanAsset& SubPlan = W.MakeOneClipPlan(W.MakeSway(1));
		UPosePlanAsset& Plan = Including(W, SubPlan);
		LetEditorCatchUp();
		SubPlan.SetText(W.OneClipText(Second));
		LetEditorCatchUp();
		W.TestPlays(*this, TEXT("Edited"), Plan, Second);
		TestFalse(TEXT("The top plan is dirty"), Plan.GetPackage()->IsDirty());

		MoveAsset(SubPlan);
		MoveAsset(Second);
		TestTrue(TEXT("It compiles before its sub-plan does"), Plan.Recompile());
		TestEqual(TEXT("Problems"), Plan.GetProblems().Num(), 0);
		TestTrue(TEXT("The text has the new path"), Plan.GetText().Contains(SubPlan.GetPackage()->GetName()));
		W.TestPlays(*this, TEXT("Moved"), Plan, Second);
	});

	It("follows a sub-plan file, in its own plan and in one that includes that", [this]()
	{
		FEditorWorld W;
		const UAnimSequence& First = W.MakeSway(1);
		const UAnimSequence& Second = W.MakeSway(2);
		const FString Folder = MakeScratchFolder(TEXT("Sub-plan files"));
		const FString Legs = Folder / TEXT("legs.plan.toml");
		WriteTextFile(Legs, W.OneClipText(First));
		WriteTextFile(Folder / TEXT("hero.plan.toml"), TextWith(W, TEXT("{ plan = 'legs.plan.toml' }")));
		UPosePlanAsset& Plan = *W.Import(Folder / TEXT("hero.plan.toml"));
		UPosePlanAsset& Outer = Including(W, Plan);
		LetEditorCatchUp();
		Plan.GetPackage()->SetDirtyFlag(false);
		const UPosePlanCompiled* Before = Plan.GetCompiled();
		LetEditorCatchUp();
		TestTrue(TEXT("It rests while nothing changes"), Plan.GetCompiled() == Before);

		ExpectProblem(*this, TEXT("legs.plan.toml:6:"));
		WriteTextFile(Legs, W.OneClipText(Second, TEXT(", speed = 2")));
		LetEditorCatchUp();
		W.TestPlays(*this, TEXT("While it is broken"), Plan, First);

		WriteTextFile(Legs, W.OneClipText(Second));
		LetEditorCatchUp();
		W.TestPlays(*this, TEXT("Mended"), Plan, Second);
		W.TestPlays(*this, TEXT("Through the asset"), Outer, Second);
		TestFalse(TEXT("It is dirty"), Plan.GetPackage()->IsDirty());
	});

	It("refuses a cycle, and an asset that is no plan", [this]()
	{
		FEditorWorld W;
		const UAnimSequence& Sway = W.MakeSway(1);
		ExpectProblem(*this, TEXT("is not a plan"));
		TestFalse(TEXT("With a sequence"), UPosePlanEditorLibrary::IsPlanValid(&Including(W, Sway)));

		UPosePlanAsset& Inner = W.MakeOneClipPlan(Sway);
		UPosePlanAsset& Outer = Including(W, Inner);
		ExpectProblem(*this, TEXT("PlanCycle"));
		TestFalse(TEXT("With each other"), Inner.SetText(TextWith(W, TEXT("{ plan = $1 }"), {&Outer})));
		LetEditorCatchUp();
		W.TestPlays(*this, TEXT("The last plan that compiled"), Outer, Sway);
	});
}
} // namespace PosePlanTests
#endif
