#include "CoreMinimal.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "Misc/AutomationTest.h"
#include "PosePlanAsset.h"
#include "PosePlanCompiled.h"
#include "PosePlanEditorLibrary.h"
#include "PosePlanTestEditor.h"
#include "PosePlanTestPoses.h"
#include "UObject/Package.h"

namespace PosePlanTests
{
DEFINE_SPEC(FDetailsSpec, "PosePlan.Asset.Details", InEditor)

void FDetailsSpec::Define()
{
	It("makes a plan from clips that plays the first", [this]()
	{
		FEditorWorld W;
		UAnimSequence& First = *W.MakeSequence(W.Skeleton, SwayKeys(W.Bones, 1));
		const FString PackageName = NewPackageName();
		UPosePlanAsset* Plan = W.Adopt(UPosePlanEditorLibrary::CreatePlanFromClips(PackageName, {&First, &W.MakeSway(2)}));
		if (TestTrue(TEXT("It is valid"), UPosePlanEditorLibrary::IsPlanValid(Plan)) && TestEqual(TEXT("Rows"), Plan->Clips.Num(), 2))
		{
			TestTrue(TEXT("The first row"), Plan->Clips[0].Sequence == &First && Plan->Clips[0].Loop == EPosePlanLoop::Loop);
			TestTrue(TEXT("It needs saving"), Plan->GetPackage()->IsDirty());
			Plan->SetText(TEXT("tolerance = 0.0\n") + Plan->GetText());
			W.TestPlays(*this, TEXT("From clips"), *Plan, First);
		}

		ExpectProblem(*this, TEXT("already exists"));
		TestNull(TEXT("A second in the same place"), UPosePlanEditorLibrary::CreatePlanFromClips(PackageName, {&First}));
		ExpectProblem(*this, TEXT("is not a package name"));
		TestNull(TEXT("One in no place"), UPosePlanEditorLibrary::CreatePlanFromClips(TEXT("Hero Plan"), {&First}));
		ExpectProblem(*this, TEXT("one or more sequences"));
		TestNull(TEXT("One of nothing"), UPosePlanEditorLibrary::CreatePlanFromClips(NewPackageName(), {}));
		TestNull(TEXT("One with a gap"), UPosePlanEditorLibrary::CreatePlanFromClips(NewPackageName(), {&First, nullptr}));
	});

	It("writes a changed clip into the text", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Other = W.MakeSway(2);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(W.MakeSway(1));
		Plan.Clips[0].Name = TEXT("dance");
		Plan.Clips[0].Sequence = &Other;
		Plan.Clips[0].Loop = EPosePlanLoop::HoldAtEnd;
		Plan.Clips[0].bSampledByEngine = true;
		FinishEdit(Plan, TEXT("Clips"));

		for (const TCHAR* Part : {TEXT("# exact"), TEXT("clip = \"dance\""), TEXT("loop = false"), TEXT("sampled_by = \"engine\"")})
		{
			TestTrue(FString(TEXT("The text has ")) + Part, Plan.GetText().Contains(Part));
		}
		W.TestPlays(*this, TEXT("The new clip"), Plan, Other);
	});

	It("keeps a new row until it has a sequence", [this]()
	{
		FEditorWorld W;
		UPosePlanAsset& Plan = W.MakeOneClipPlan(W.MakeSway(1));
		const FString Text = Plan.GetText();
		Plan.Clips.AddDefaulted_GetRef().Name = TEXT("wave");
		FinishEdit(Plan, TEXT("Clips"));
		TestEqual(TEXT("The text"), Plan.GetText(), Text);
		if (TestEqual(TEXT("Rows"), Plan.Clips.Num(), 2))
		{
			Plan.Clips[1].Sequence = &W.MakeSway(2);
			FinishEdit(Plan, TEXT("Clips"));
			TestEqual(TEXT("Rows afterwards"), Plan.Clips.Num(), 2);
			TestTrue(TEXT("The plan has it"), Plan.GetCompiled()->Find(EPosePlanPart::Clip, TEXT("wave")) != INDEX_NONE);
		}
	});

	It("writes parameter defaults into the text", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		const FString Write =
			TEXT("[[constraints]]\nname = \"head\"\nwrite_bone = { bone = \"head\", translation = \"at\", rotation = \"turn\" }\n");
		const FString Text =
			W.OneClipText(Sway).Replace(TEXT("shown = 1.0"), TEXT("shown = 0.0\nat = [0.0, 0.0, 0.0]\nturn = [0.0, 0.0, 0.0, 1.0]"));
		UPosePlanAsset& Plan = *W.Adopt(W.MakePlan(Text + Write, {}));
		if (!TestEqual(TEXT("Rows"), Plan.Parameters.Num(), 3))
		{
			return;
		}

		const FVector At(1.5, -2.0, 30.0);
		const FQuat Turn(FVector(0.6, 0.0, 0.8), 0.7);
		Plan.Parameters[0].Number = 1.0f;
		Plan.Parameters[1].Vector = At;
		Plan.Parameters[2].Rotation = Turn;
		FinishEdit(Plan, TEXT("Parameters"));

		// A new asset has nothing but the text.
		const FTestActor Actor = W.Spawn(W.Mesh, W.Adopt(W.MakePlan(Plan.GetText(), {})));
		W.Tick(7);
		FTestPose Expected = EnginePose(Sway, W.Mesh, 7 * FrameSeconds);
		Expected.Bones[TEXT("head")].SetTranslation(At);
		Expected.Bones[TEXT("head")].SetRotation(Turn);
		TestShows(*this, TEXT("With the new defaults"), *Actor.Mesh, Expected);
	});

	It("writes the defaults of a bool, an enum and a transform", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		const FString Write = TEXT("[[constraints]]\nname = 'head'\n")
			TEXT("write_bone = { bone = 'head', translation = 'hat.translation', rotation = 'hat.rotation', scale = 'hat.scale' }\n");
		const FString Text =
			W.OneClipText(Sway)
				.Replace(TEXT("shown = 1.0"), TEXT("free = false\nmood = { choices = ['calm', 'glad'] }\nhat = { default = {} }"))
				.Replace(TEXT("\"shown\""), TEXT("\"if(free and mood == 'glad', 1, 0)\""));
		UPosePlanAsset& Plan = *W.Adopt(W.MakePlan(Text + Write, {}));
		if (!TestEqual(TEXT("Rows"), Plan.Parameters.Num(), 3))
		{
			return;
		}
		TestEqual(TEXT("The choices"), Plan.Parameters[1].Choices, TEXT("calm, glad"));

		ExpectProblem(*this, TEXT("its choices are calm, glad"));
		Plan.Parameters[1].Choice = TEXT("sad");
		FinishEdit(Plan, TEXT("Parameters"));
		TestEqual(TEXT("After a wrong choice"), Plan.Parameters[1].Choice, TEXT("calm"));

		const FTransform Hat(FQuat(FVector(0.6, 0.0, 0.8), 0.7), FVector(1.5, -2.0, 30.0), FVector(2.0, 1.0, 0.5));
		Plan.Parameters[0].bValue = true;
		Plan.Parameters[1].Choice = TEXT("Glad");
		Plan.Parameters[2].Transform = Hat;
		FinishEdit(Plan, TEXT("Parameters"));
		TestTrue(TEXT("The rows keep them"), Plan.Parameters[0].bValue && Plan.Parameters[2].Transform.Equals(Hat));

		const FTestActor Actor = W.Spawn(W.Mesh, W.Adopt(W.MakePlan(Plan.GetText(), {})));
		W.Tick(7);
		FTestPose Expected = EnginePose(Sway, W.Mesh, 7 * FrameSeconds);
		Expected.Bones[TEXT("head")] = Hat;
		TestShows(*this, TEXT("With the new defaults"), *Actor.Mesh, Expected);
	});

	It("keeps the row of a clip that is missing", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		ExpectProblem(*this, TEXT("there is no such asset"));
		UPosePlanAsset& Plan =
			*W.Adopt(W.MakePlan(W.OneClipText(Sway).Replace(*Sway.GetPathName(), TEXT("/Game/PosePlanNowhere/Gone")), {}));
		Plan.Parameters[0].Number = 0.5f;
		FinishEdit(Plan, TEXT("Parameters"));
		TestTrue(TEXT("The text has both"),
			Plan.GetText().Contains(TEXT("PosePlanNowhere/Gone")) && Plan.GetText().Contains(TEXT("shown = 0.5")));
	});

	It("rewrites its text when a clip or its skeleton moves", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		MoveAsset(Sway);
		MoveAsset(W.Skeleton);
		LetEditorCatchUp();
		TestEqual(TEXT("Problems"), Plan.GetProblems().Num(), 0);
		W.TestPlays(*this, TEXT("A new asset of that text"), *W.Adopt(W.MakePlan(Plan.GetText(), {})), Sway);
	});
}
} // namespace PosePlanTests
#endif
