#include "PosePlanTestEditor.h"

#if WITH_EDITOR
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "Containers/Ticker.h"
#include "Misc/FileHelper.h"
#include "Misc/PackageName.h"
#include "PosePlanAsset.h"
#include "PosePlanFactory.h"
#include "PosePlanTestPoses.h"
#include "Templates/Casts.h"
#include "UObject/Package.h"
#include "UObject/UnrealType.h"

namespace PosePlanTests
{
FEditorWorld::FEditorWorld()
{
	CollectAllGarbage();
}

FEditorWorld::~FEditorWorld()
{
	for (UPosePlanAsset* Plan : ToDiscard)
	{
		Release(Plan);
		Plan->MarkAsGarbage();
	}
}

UAnimSequence& FEditorWorld::MakeSway(int32 Seed)
{
	return *MakeSequence(Skeleton, SwayKeys(Bones, Seed, {{TEXT("blink"), 0.25f, 1.0f + static_cast<float>(Seed)}}));
}

FString FEditorWorld::OneClipText(const UAnimSequence& Sequence, const FString& Options) const
{
	const FString Text = FString(TEXT("skeleton = $0\ntolerance = 0.0 # exact\n[params]\nshown = 1.0\n[clips]\nsway = { file = $1")) +
		Options + TEXT(" }\n[[layers]]\nname = \"body\"\nweight = \"shown\"\nsource = { clip = \"sway\" }\n");
	return NameAssets(Text, {&Skeleton, &Sequence});
}

UPosePlanAsset& FEditorWorld::MakeOneClipPlan(const UAnimSequence& Sequence, const FString& Options)
{
	return *Adopt(MakePlan(OneClipText(Sequence, Options), {}));
}

UPosePlanAsset* FEditorWorld::Import(const FString& Filename)
{
	const FString PackageName = NewPackageName();
	bool bCancelled = false;
	return Adopt(Cast<UPosePlanAsset>(GetMutableDefault<UPosePlanFactory>()->FactoryCreateFile(UPosePlanAsset::StaticClass(),
		CreatePackage(*PackageName), FName(*FPackageName::GetShortName(PackageName)), RF_Public, Filename, nullptr, nullptr, bCancelled)));
}

UPosePlanAsset* FEditorWorld::Adopt(UPosePlanAsset* Plan)
{
	if (Plan != nullptr)
	{
		Plan->ClearFlags(RF_Standalone);
		Keep(Plan);
		ToDiscard.Add(Plan);
	}
	return Plan;
}

bool FEditorWorld::TestPlays(FAutomationTestBase& Test, const FString& What, UPosePlanAsset& Plan, const UAnimSequence& Sequence)
{
	constexpr int32 Frames = 7;
	const FTestActor Actor = Spawn(Mesh, &Plan);
	Tick(Frames);
	return TestShows(
		Test, What, *Actor.Mesh, EnginePose(Sequence, Mesh, Frames * FrameSeconds * Sequence.RateScale, Sequence.bEnableRootMotion));
}

FString NewPackageName()
{
	static int32 Count = 0;
	return FString::Printf(TEXT("/Temp/PosePlanTests/Edited%d"), ++Count);
}

void LetEditorCatchUp()
{
	for (int32 Second = 0; Second < 3; ++Second)
	{
		FTSTicker::GetCoreTicker().Tick(1.0f);
	}
}

void FinishEdit(UObject& Object, FName Property)
{
	FPropertyChangedEvent Event(FindFProperty<FProperty>(Object.GetClass(), Property), EPropertyChangeType::ValueSet);
	Object.PostEditChangeProperty(Event);
}

void MoveAsset(UObject& Asset)
{
	const FString PackageName = NewPackageName();
	Asset.MarkPackageDirty();
	Asset.Rename(*FPackageName::GetShortName(PackageName), CreatePackage(*PackageName), REN_DontCreateRedirectors | REN_NonTransactional);
}

void WriteTextFile(const FString& Filename, const FString& Text)
{
	verify(FFileHelper::SaveStringToFile(Text, *Filename, FFileHelper::EEncodingOptions::ForceUTF8WithoutBOM));
}

void ExpectProblem(FAutomationTestBase& Test, const FString& Text)
{
	Test.AddExpectedError(Text, EAutomationExpectedErrorFlags::Contains, 0, /*IsRegex*/ false);
}
} // namespace PosePlanTests
#endif
