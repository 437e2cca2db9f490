#include "CoreMinimal.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "EditorReimportHandler.h"
#include "HAL/FileManager.h"
#include "Misc/AutomationTest.h"
#include "PosePlanAsset.h"
#include "PosePlanEditorLibrary.h"
#include "PosePlanFactory.h"
#include "PosePlanTestEditor.h"
#include "PosePlanTestPoses.h"
#include "UObject/Package.h"
#include "UObject/UnrealType.h"

namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FReloadingSpec, "PosePlan.Asset.Reloading", InEditor)
TUniquePtr<FEditorWorld> W;
FString File;
UAnimSequence* First = nullptr;
UAnimSequence* Second = nullptr;
UPosePlanAsset* Plan = nullptr;
END_DEFINE_SPEC(FReloadingSpec)

void FReloadingSpec::Define()
{
	BeforeEach([this]()
	{
		W = MakeUnique<FEditorWorld>();
		First = &W->MakeSway(1);
		Second = &W->MakeSway(2);
		File = MakeScratchFolder(TEXT("Reloading")) / TEXT("hero.plan.toml");
		WriteTextFile(File, W->OneClipText(*First));
		Plan = W->Import(File);
		check(Plan != nullptr);
		LetEditorCatchUp();
		Plan->GetPackage()->SetDirtyFlag(false);
	});
	AfterEach([this]() { W.Reset(); });

	It("imports a plan's text", [this]()
	{
		TestEqual(TEXT("Its source"), Plan->GetSourceFile(), File);
		W->TestPlays(*this, TEXT("Imported"), *Plan, *First);
	});

	It("leaves other TOML files alone", [this]()
	{
		const FString Other = File.Replace(TEXT("hero.plan.toml"), TEXT("Cargo.toml"));
		WriteTextFile(Other, W->OneClipText(*First));
		TestTrue(TEXT("It offers to import a plan"), GetMutableDefault<UPosePlanFactory>()->FactoryCanImport(File));
		TestFalse(TEXT("It offers to import the other"), GetMutableDefault<UPosePlanFactory>()->FactoryCanImport(Other));
		ExpectProblem(*this, TEXT("must end in .plan.toml"));
		TestNull(TEXT("The asset"), W->Import(Other));
	});

	It("reimports", [this]()
	{
		WriteTextFile(File, W->OneClipText(*Second));
		TestTrue(TEXT("It succeeds"), GetMutableDefault<UPosePlanFactory>()->Reimport(Plan) == EReimportResult::Succeeded);
		TestTrue(TEXT("It needs saving"), Plan->GetPackage()->IsDirty());
		W->TestPlays(*this, TEXT("Reimported"), *Plan, *Second);
	});

	It("loses nothing when its file is gone", [this]()
	{
		const FString Text = Plan->GetText();
		IFileManager::Get().Delete(*File);
		LetEditorCatchUp();
		ExpectProblem(*this, TEXT("source file cannot be read"));
		TestTrue(TEXT("Reimport fails"), GetMutableDefault<UPosePlanFactory>()->Reimport(Plan) == EReimportResult::Failed);
		TestEqual(TEXT("The text"), Plan->GetText(), Text);
		W->TestPlays(*this, TEXT("Without its file"), *Plan, *First);
	});

	It("follows its file during play", [this]()
	{
		const FTestActor Actor = W->Spawn(W->Mesh, Plan);
		W->Tick(3);
		WriteTextFile(File, W->OneClipText(*Second));
		LetEditorCatchUp();
		W->Tick(5);
		TestShows(*this, TEXT("The same character"), *Actor.Mesh, EnginePose(*Second, W->Mesh, 5 * FrameSeconds));
	});

	It("does not take other line ends for a change", [this]()
	{
		const UPosePlanCompiled* Before = Plan->GetCompiled();
		WriteTextFile(File, W->OneClipText(*First).Replace(TEXT("\n"), TEXT("\r\n")));
		LetEditorCatchUp();
		TestTrue(TEXT("The compiled plan is the same"), Plan->GetCompiled() == Before);
		TestFalse(TEXT("It is dirty"), Plan->GetPackage()->IsDirty());
	});

	It("leaves an old revision in a diff as it was", [this]()
	{
		const FString Text = Plan->GetText();
		Plan->GetPackage()->SetPackageFlags(PKG_ForDiffing);
		WriteTextFile(File, W->OneClipText(*Second));
		LetEditorCatchUp();
		TestEqual(TEXT("The text"), Plan->GetText(), Text);
	});

	It("waits until a deletion is over before it looks for its clips again", [this]()
	{
		const UPosePlanCompiled* Before = Plan->GetCompiled();
		FPropertyChangedEvent Event(FindFProperty<FProperty>(Plan->GetClass(), TEXT("NamedAssets")), EPropertyChangeType::Redirected);
		Plan->PostEditChangeProperty(Event);
		TestTrue(TEXT("It has not compiled yet"), Plan->GetCompiled() == Before);

		const FTestPose Expected = EnginePose(*First, W->Mesh, 5 * FrameSeconds);
		W->Release(First);
		First->MarkAsGarbage();
		ExpectProblem(*this, TEXT("there is no such asset"));
		LetEditorCatchUp();
		TestFalse(TEXT("It is valid"), UPosePlanEditorLibrary::IsPlanValid(Plan));
		const FTestActor Actor = W->Spawn(W->Mesh, Plan);
		W->Tick(5);
		TestShows(*this, TEXT("The old plan"), *Actor.Mesh, Expected);
	});

	It("plays on with the old plan while the new text fails", [this]()
	{
		const FTestActor Actor = W->Spawn(W->Mesh, Plan);
		W->Tick(3);
		ExpectProblem(*this, TEXT("hero.plan.toml:6:"));
		WriteTextFile(File, W->OneClipText(*Second, TEXT(", speed = 2")));
		LetEditorCatchUp();
		CollectAllGarbage();
		W->Tick(5);
		TestFalse(TEXT("It is valid"), UPosePlanEditorLibrary::IsPlanValid(Plan));
		TestShows(*this, TEXT("Undisturbed"), *Actor.Mesh, EnginePose(*First, W->Mesh, 8 * FrameSeconds));

		WriteTextFile(File, W->OneClipText(*Second));
		LetEditorCatchUp();
		TestTrue(TEXT("It is valid again"), UPosePlanEditorLibrary::IsPlanValid(Plan));
		W->TestPlays(*this, TEXT("Mended"), *Plan, *Second);
	});

	It("follows its own clip, and no other", [this]()
	{
		const UPosePlanCompiled* Before = Plan->GetCompiled();
		FTestAssets::SetKeys(*Second, SwayKeys(W->Bones, 3));
		LetEditorCatchUp();
		TestTrue(TEXT("Another clip changes nothing"), Plan->GetCompiled() == Before);

		FTestAssets::SetKeys(*First, SwayKeys(W->Bones, 3));
		LetEditorCatchUp();
		W->TestPlays(*this, TEXT("With new keys"), *Plan, *First);

		First->RateScale = 2.0f;
		FinishEdit(*First, TEXT("RateScale"));
		LetEditorCatchUp();
		W->TestPlays(*this, TEXT("With a new setting"), *Plan, *First);

		First->RateScale = 3.0f;
		FReimportManager::Instance()->OnPostReimport().Broadcast(First, true);
		LetEditorCatchUp();
		W->TestPlays(*this, TEXT("Reimported"), *Plan, *First);
		TestFalse(TEXT("The plan is dirty"), Plan->GetPackage()->IsDirty());
	});

	It("plays a clip that has moved, and says that the file is behind", [this]()
	{
		ExpectProblem(*this, TEXT("AssetMoved"));
		MoveAsset(*First);
		LetEditorCatchUp();
		TestTrue(TEXT("Reimport succeeds"), GetMutableDefault<UPosePlanFactory>()->Reimport(Plan) == EReimportResult::Succeeded);
		TestTrue(TEXT("It names the new path"),
			FString::Join(UPosePlanEditorLibrary::GetPlanProblems(Plan), TEXT("\n")).Contains(First->GetName()));
		W->TestPlays(*this, TEXT("Moved"), *Plan, *First);
	});

	It("takes changes only from its file", [this]()
	{
		const auto CanEdit = [this](const TCHAR* Name) { return Plan->CanEditChange(FindFProperty<FProperty>(Plan->GetClass(), Name)); };
		TestFalse(TEXT("Its clips are editable"), CanEdit(TEXT("Clips")));
		TestTrue(TEXT("Its cooking is editable"), CanEdit(TEXT("bUseServerTarget")));
		ExpectProblem(*this, TEXT("change that file"));
		TestFalse(TEXT("A script can set its text"), UPosePlanEditorLibrary::SetPlanText(Plan, W->OneClipText(*Second)));

		GetMutableDefault<UPosePlanFactory>()->SetReimportPaths(Plan, {FString()});
		TestTrue(TEXT("Without the file they are editable"), CanEdit(TEXT("Clips")));
	});
}
} // namespace PosePlanTests
#endif
