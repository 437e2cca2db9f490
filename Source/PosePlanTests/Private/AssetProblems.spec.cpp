#include "CoreMinimal.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "Engine/SkeletalMesh.h"
#include "Interfaces/ITargetPlatformManagerModule.h"
#include "Misc/AutomationTest.h"
#include "Misc/CoreMisc.h"
#include "Misc/DataValidation.h"
#include "PosePlanAsset.h"
#include "PosePlanEditorLibrary.h"
#include "PosePlanTestEditor.h"

namespace PosePlanTests
{
DEFINE_SPEC(FProblemsSpec, "PosePlan.Asset.Problems", InEditor)

void FProblemsSpec::Define()
{
	It("reach data validation", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		FDataValidationContext Sound;
		TestTrue(TEXT("A sound plan is valid"), Plan.IsDataValid(Sound) == EDataValidationResult::Valid);
		TestTrue(TEXT("It has no issues"), Sound.GetNumErrors() + Sound.GetNumWarnings() == 0);

		// Validation does not wait for the editor to notice the change.
		Sway.RateScale = -1.0f;
		FDataValidationContext Odd;
		TestTrue(TEXT("A warning leaves it valid"), Plan.IsDataValid(Odd) == EDataValidationResult::Valid);
		TestTrue(TEXT("It has one warning"), Odd.GetNumErrors() == 0 && Odd.GetNumWarnings() == 1);
		Sway.RateScale = 1.0f;

		ExpectProblem(*this, Plan.GetPathName() + TEXT(":6:"));
		TestFalse(TEXT("Bad text compiles"), Plan.SetText(W.OneClipText(Sway, TEXT(", speed = 2"))));
		FDataValidationContext Broken;
		TestTrue(TEXT("Bad text is invalid"), Plan.IsDataValid(Broken) == EDataValidationResult::Invalid);
		TestTrue(TEXT("It has one error"), Broken.GetNumErrors() == 1);
	});

	It("fail a cook, though the old plan still plays", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		const ITargetPlatform* Platform = GetTargetPlatformManager()->GetRunningTargetPlatform();
		Plan.BeginCacheForCookedPlatformData(Platform);
		TestFalse(TEXT("A sound plan logs an error"), HasAnyErrors());

		AddExpectedError(TEXT("cannot be cooked"), EAutomationExpectedErrorFlags::Contains, 1);
		ExpectProblem(*this, TEXT("speed"));
		Plan.SetText(W.OneClipText(Sway, TEXT(", speed = 2")));
		Plan.BeginCacheForCookedPlatformData(Platform);
		W.TestPlays(*this, TEXT("The old plan"), Plan, Sway);
	});

	It("name the line of an asset that cannot be used, and why", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		const auto TestRefused = [&](const UObject& Named, const FString& Instead, const TCHAR* Line, const TCHAR* Cause)
		{
			ExpectProblem(*this, Cause);
			const UPosePlanAsset* Plan = W.Adopt(W.MakePlan(W.OneClipText(Sway).Replace(*Named.GetPathName(), *Instead), {}));
			const TArray<FString> Messages = UPosePlanEditorLibrary::GetPlanProblems(Plan);
			TestNull(Cause, Plan->GetCompiled());
			TestTrue(Cause, Messages.Num() == 1 && Messages[0].Contains(Line) && Messages[0].Contains(Cause));
		};
		TestRefused(Sway, TEXT("/Game/PosePlanNowhere/Gone"), TEXT(":6:"), TEXT("there is no such asset"));
		TestRefused(Sway, TEXT("/PosePlanNoSuchRoot/Run"), TEXT(":6:"), TEXT("not the path of an asset"));
		TestRefused(Sway, W.Mesh.GetPathName(), TEXT(":6:"), TEXT("must be an AnimSequence"));
		TestRefused(W.Skeleton, W.MakeOneClipPlan(Sway).GetPathName(), TEXT(":1:"), TEXT("it is not a skeleton"));
	});
}
} // namespace PosePlanTests
#endif
