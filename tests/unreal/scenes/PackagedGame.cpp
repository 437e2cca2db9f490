// The editor build cooks into the scratch project. The game build, which runs next, plays what it finds there.

#include "PosePlanBlueprintLibrary.h"
#include "PosePlanTestStage.h"
#include "SceneAssets.h"
#include "StandIn/Saving.h"
#include "StandIn/Tasks.h"
#include "UObject/Package.h"

#if WITH_EDITOR
#include "StandIn/TargetPlatforms.h"
#endif

namespace PosePlanTests
{
static FString CookedHeroFile()
{
	return FPaths::ProjectContentDir() / TEXT("Hero.uasset");
}

DEFINE_SPEC(FPackagedGameScene, "PosePlan.Scene.PackagedGame", Anywhere)

#if WITH_EDITOR
void FPackagedGameScene::Define()
{
	It("cooks a plan, and then a clip that the plan does not have", [this]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Run, TEXT("step"), 0.15f);
		const TArray<uint8> Plan = StandIn::SaveObject(*Stage.Compile(), &StandIn::GetClientPlatform());
		TestTrue(TEXT("Saved"), FFileHelper::SaveArrayToFile(Plan, *CookedHeroFile()));
		InstallClip(TEXT("emotes/wave"), Stage.CookWave());
	});
}
#else
/** The sequences here are made again from the editor's keys, only to say what to expect. */
struct FGameStage : public FTestWorld
{
	explicit FGameStage(FAutomationTestBase& Test)
	{
		TArray<uint8> Bytes;
		if (Test.TestTrue(TEXT("The editor build has run first"), FFileHelper::LoadFileToArray(Bytes, *CookedHeroFile())))
		{
			const FString Package = TEXT("/Game/For") + Mesh.GetName();
			Plan = CastChecked<UPosePlanAsset>(StandIn::LoadSavedObject(Bytes, CreatePackage(*Package), TEXT("Hero")));
			Keep(Plan);
		}
	}

	FTestPose Expected(int32 Seed, int32 Frame)
	{
		return EnginePose(MakeSequenceAnywhere(*this, SwayKeys(Bones, Seed)), Mesh, Frame * FrameSeconds);
	}

	/** Plays a cooked clip, lets its file be read, and runs four frames. */
	FTestActor PlayCooked(UPosePlanAsset* On, FName Layer, const FString& Id, int64 Revision)
	{
		const FTestActor Actor = Spawn(Mesh, On);
		Actor.Component->PlayCookedClip(Layer, Id, Revision, NAME_None, AtOnce());
		StandIn::FinishTasks();
		Tick(4);
		return Actor;
	}

	UPosePlanAsset* Plan = nullptr;
};

void FPackagedGameScene::Define()
{
	It("plays a cooked plan, with its curves and notifies", [this]
	{
		FGameStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Plan);
		Stage.Tick(10);
		TestShows(*this, TEXT("Running"), *Hero.Mesh, Stage.Expected(1, 10));
		TestEqual(TEXT("The curve"), Hero.Component->GetCurveValue(TEXT("stride")), 1.0f);
		TestHeard(*this, Hero, TEXT("notify step"));
		TestFalse(TEXT("The notify had no Animation"), Hero.Journal->LastAnimation.IsNone());
	});

	It("plays a sequence on the upper body with no plan", [this]
	{
		FTestWorld Stage;
		UAnimSequence& Wave = MakeSequenceAnywhere(Stage, SwayKeys(Stage.Bones, 2));
		const FTestActor Hero = Stage.SpawnBare(Stage.Mesh);
		UPosePlanBlueprintLibrary::PlayOnUpperBody(Hero.Mesh, &Wave, FPosePlanPlaySettings());
		Stage.Tick(10);
		TestShows(*this, TEXT("Waving"), *Hero.Mesh,
			Layered(ReferencePose(Stage.Mesh), EnginePose(Wave, Stage.Mesh, 10 * FrameSeconds), Stage.Mesh, TEXT("spine_01")));
	});

	It("plays a clip that it never contained, by id and revision, on a cooked plan and on the stock plan", [this]
	{
		FGameStage Stage(*this);
		for (const bool bStock : {false, true})
		{
			const FTestActor Hero =
				Stage.PlayCooked(bStock ? nullptr : Stage.Plan, bStock ? TEXT("full_body") : TEXT("actions"), TEXT("emotes/wave"), 3);
			TestShows(*this, TEXT("Waving"), *Hero.Mesh, Stage.Expected(2, 4));
			TestHeard(*this, Hero, TEXT("shown emotes/wave"));
		}
	});

	It("says why a clip of another revision, a missing clip and an id outside the folder do not play", [this]
	{
		FGameStage Stage(*this);
		AddExpectedError(TEXT("will not play"), EAutomationExpectedErrorFlags::Contains, 3);
		const auto Fails = [&](const TCHAR* Id, int64 Revision, const TCHAR* Code, const TCHAR* Cause)
		{
			const FTestActor Hero = Stage.PlayCooked(Stage.Plan, TEXT("actions"), Id, Revision);
			TestHeard(*this, Hero, FString::Printf(TEXT("failed %s %s"), Id, Code));
			TestTrue(Hero.Journal->LastCause + TEXT(" has ") + Cause, Hero.Journal->LastCause.Contains(Cause));
			TestShows(*this, TEXT("Still running"), *Hero.Mesh, Stage.Expected(1, 4));
		};
		Fails(TEXT("emotes/wave"), 4, TEXT("RevisionMismatch"), TEXT("revision 3"));
		Fails(TEXT("emotes/bow"), 3, TEXT("LoadFailed"), TEXT("emotes/bow.cooked could not be read"));
		Fails(TEXT("../PosePlanClips/emotes/wave"), 3, TEXT("LoadFailed"), TEXT("not a path inside"));
	});
}
#endif
} // namespace PosePlanTests
