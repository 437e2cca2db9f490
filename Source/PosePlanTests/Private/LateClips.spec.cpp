#include "PosePlanClipRequest.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
/** Takes the place of the game's loader, and answers only when a spec says so. */
struct FLateStage : public FTestStage
{
	explicit FLateStage(FAutomationTestBase& InTest)
		: FTestStage(InTest)
		, Kick(*MakeSequence(Skeleton, SwayKeys(Bones, 5)))
		, Plan(Compile(TEXT("curves = [\"smile\"]\n[clips.kick]\nfile = $3"), {&Kick}))
		, Hero(Spawn(Mesh, Plan))
		, GamesLoader(FPosePlanClipRequest::OnLoad())
	{
		FPosePlanClipRequest::OnLoad().BindLambda([this](const TSharedRef<FPosePlanClipRequest>& Request) { Requests.Add(Request); });
	}

	~FLateStage() { FPosePlanClipRequest::OnLoad() = GamesLoader; }

	/** Each stage has an id of its own, since a clip that is still in memory is not asked for again. */
	FPosePlanTrack Play(const FTestActor& Actor, int64 Revision = 3, FName Placeholder = NAME_None) const
	{
		return Actor.Component->PlayCookedClip(TEXT("actions"), Id, Revision, Placeholder, AtOnce());
	}

	void Answer(const TArray<uint8>& Bytes)
	{
		for (const TSharedRef<FPosePlanClipRequest>& Request : Requests)
		{
			Request->Complete(Bytes);
		}
	}

	UAnimSequence& Kick;
	UPosePlanAsset* Plan;
	const FTestActor Hero;
	const FString Id = TEXT("emotes/") + Wave.GetName();
	const FPosePlanLoadClip GamesLoader;
	TArray<TSharedRef<FPosePlanClipRequest>> Requests;
};

BEGIN_DEFINE_SPEC(FPosePlanLateClipsSpec, "PosePlan.LateClips", InEditor)
void TestFails(const TCHAR* Code, const TCHAR* Cause, int64 Revision, TFunctionRef<void(FLateStage&)> Answer);
END_DEFINE_SPEC(FPosePlanLateClipsSpec)

void FPosePlanLateClipsSpec::TestFails(const TCHAR* Code, const TCHAR* Cause, int64 Revision, TFunctionRef<void(FLateStage&)> Answer)
{
	FLateStage Stage(*this);
	AddExpectedError(TEXT("will not play"), EAutomationExpectedErrorFlags::Contains, 1);
	const FPosePlanTrack Track = Stage.Play(Stage.Hero, Revision, TEXT("kick"));
	Answer(Stage);
	Stage.Tick(4);
	TestHeard(*this, Stage.Hero, FString::Printf(TEXT("failed %s %s"), *Stage.Id, Code));
	TestTrue(Stage.Hero.Journal->LastCause + TEXT(" has ") + Cause, Stage.Hero.Journal->LastCause.Contains(Cause));
	TestEqual(TEXT("The track"), Stage.Hero.Journal->LastTrack.Id, Track.Id);
	TestShows(*this, TEXT("The placeholder"), *Stage.Hero.Mesh, Stage.At(Stage.Kick, 4));
}

void FPosePlanLateClipsSpec::Define()
{
	It("show a placeholder, then join at the track's time, and report their first pose once", [this]
	{
		FLateStage Stage(*this);
		const FPosePlanTrack Track = Stage.Play(Stage.Hero, 3, TEXT("kick"));
		Stage.Tick(3);
		TestShows(*this, TEXT("Waiting"), *Stage.Hero.Mesh, Stage.At(Stage.Kick, 3));
		TestHeard(*this, Stage.Hero, TEXT(""));
		if (TestEqual(TEXT("Requests"), Stage.Requests.Num(), 1))
		{
			TestEqual(TEXT("The id"), Stage.Requests[0]->GetClipId(), Stage.Id);
			TestEqual(TEXT("The revision"), Stage.Requests[0]->GetRevision(), int64{3});
		}
		Stage.Answer(Stage.CookWave());
		Stage.Tick();
		TestShows(*this, TEXT("Bound"), *Stage.Hero.Mesh, Stage.At(Stage.Wave, 4));
		Stage.Tick(4);
		TestHeard(*this, Stage.Hero, TEXT("shown ") + Stage.Id);
		TestEqual(TEXT("The track"), Stage.Hero.Journal->LastTrack.Id, Track.Id);
	});

	It("load once for two characters, and fit each one's proportions", [this]
	{
		FLateStage Stage(*this);
		Stage.Skeleton.SetBoneTranslationRetargetingMode(1, EBoneTranslationRetargetingMode::AnimationScaled, true);
		USkeletalMesh* Tall = Stage.MakeMesh(Stage.Skeleton, WithOtherProportions(Stage.Bones));
		const FTestActor Giant = Stage.Spawn(*Tall, Stage.Plan);
		Stage.Play(Stage.Hero);
		Stage.Play(Giant);
		Stage.Answer(Stage.CookWave());
		Stage.Tick(3);
		TestEqual(TEXT("Requests"), Stage.Requests.Num(), 1);
		TestShows(*this, TEXT("The first"), *Stage.Hero.Mesh, Stage.At(Stage.Wave, 3));
		TestShows(*this, TEXT("The tall one"), *Giant.Mesh, Stage.At(Stage.Wave, 3, Tall));
	});

	It("are not wanted once their track has stopped, and never show", [this]
	{
		FLateStage Stage(*this);
		Stage.Hero.Component->StopTrack(Stage.Play(Stage.Hero), 0.0f);
		Stage.Tick(2);
		TestTrue(TEXT("One unwanted request"), Stage.Requests.Num() == 1 && !Stage.Requests[0]->IsWanted());
		Stage.Answer(Stage.CookWave());
		Stage.Tick(2);
		TestShows(*this, TEXT("The run"), *Stage.Hero.Mesh, Stage.At(Stage.Run, 4));
		TestHeard(*this, Stage.Hero, FString::Printf(TEXT("failed %s Stale"), *Stage.Id));
	});

	It("go stale when the mesh changes while they load", [this]
	{
		FLateStage Stage(*this);
		Stage.Play(Stage.Hero);
		Stage.Tick();
		Stage.Hero.Mesh->SetSkeletalMeshAsset(Stage.MakeMesh(Stage.Skeleton, Stage.Bones));
		Stage.Answer(Stage.CookWave());
		Stage.Tick(3);
		TestHeard(*this, Stage.Hero, FString::Printf(TEXT("failed %s Stale"), *Stage.Id));
	});

	Describe("fail, with the cause, and keep their placeholder for", [this]
	{
		It("another revision",
			[this] { TestFails(TEXT("RevisionMismatch"), TEXT("4"), 4, [](FLateStage& Stage) { Stage.Answer(Stage.CookWave()); }); });

		It("another target", [this]
		{
			TestFails(TEXT("WrongTargetOrCorruptArtifact"), TEXT("server"), 3,
				[](FLateStage& Stage) { Stage.Answer(Stage.CookWave(FString(), TEXT("--target server"))); });
		});

		It("bytes that are no clip", [this]
		{ TestFails(TEXT("WrongTargetOrCorruptArtifact"), TEXT("emotes/"), 3, [](FLateStage& Stage) { Stage.Answer({1, 2, 3}); }); });

		It("a loader that fails", [this]
		{
			TestFails(TEXT("LoadFailed"), TEXT("the shop is closed"), 3,
				[](FLateStage& Stage) { Stage.Requests[0]->Fail(TEXT("the shop is closed")); });
		});

		It("a loader that drops the request",
			[this] { TestFails(TEXT("LoadFailed"), TEXT("emotes/"), 3, [](FLateStage& Stage) { Stage.Requests.Empty(); }); });
	});
}
} // namespace PosePlanTests
#endif
