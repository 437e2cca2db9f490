#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "PosePlanAnimInstance.h"
#include "PosePlanBlueprintLibrary.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FPosePlanComponentSpec, "PosePlan.Component", InEditor)
void DefineParameters();
void DefineTracks();
void DefineDelegates();
END_DEFINE_SPEC(FPosePlanComponentSpec)

/** Shows parameters as the head's local transform. */
static FString ShowOnHead(const FString& Parameters, const TCHAR* Write)
{
	return Parameters + FString::Printf(TEXT("\n[[constraints]]\nname = \"show\"\nwrite_bone = { bone = \"head\", %s }"), Write);
}

static FTransform HeadOf(const FTestActor& Actor)
{
	return ShownPose(*Actor.Mesh).Bones[TEXT("head")];
}

void FPosePlanComponentSpec::Define()
{
	It("plays a sequence on the upper body of a mesh that has had no set-up", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.SpawnBare(Stage.Mesh);
		TestNull(TEXT("A component beforehand"), UPosePlanBlueprintLibrary::FindPosePlanComponent(Hero.Mesh));
		TestTrue(TEXT("It plays"), UPosePlanBlueprintLibrary::PlayOnUpperBody(Hero.Mesh, &Stage.Wave, AtOnce()).IsValid());
		Stage.Tick(3);
		TestShows(*this, TEXT("Over the rest pose"), *Hero.Mesh, Stage.OnUpperBody(ReferencePose(Stage.Mesh), Stage.At(Stage.Wave, 3)));
		UPosePlanBlueprintLibrary::PlayOnFullBody(Hero.Mesh, &Stage.Run, AtOnce());
		Stage.Tick(2);
		TestShows(*this, TEXT("Over the run"), *Hero.Mesh, Stage.OnUpperBody(Stage.At(Stage.Run, 2), Stage.At(Stage.Wave, 5)));
		TestNotNull(TEXT("Its anim instance"), Cast<UPosePlanAnimInstance>(Hero.Mesh->GetAnimInstance()));
	});

	It("mixes curves that the stock plan lacks as it would a plan's own", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh);
		FPosePlanPlaySettings Quarter = AtOnce();
		Quarter.Weight = 0.25f;
		UPosePlanBlueprintLibrary::PlayOnFullBody(Hero.Mesh, &Stage.Run, AtOnce());
		UPosePlanBlueprintLibrary::PlayOnUpperBody(Hero.Mesh, &Stage.Wave, Quarter);
		Stage.Tick(15);
		TestEqual(TEXT("Only in the run"), Hero.Component->GetCurveValue(TEXT("stride")), 1.5f);
		TestEqual(TEXT("Only in the wave"), Hero.Component->GetCurveValue(TEXT("smile")), 0.25f * 0.75f);
		TestEqual(TEXT("In both"), Hero.Component->GetCurveValue(TEXT("effort")), 0.75f * 1.5f + 0.25f * 6.5f);
	});

	It("adds an additive sequence that is played on the stock plan", [this]
	{
		FTestStage Stage(*this);
		UAnimSequence& Flinch = Stage.MakeAdditive(AAT_LocalSpaceBase);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh);
		UPosePlanBlueprintLibrary::PlayOnFullBody(Hero.Mesh, &Stage.Run, AtOnce());
		UPosePlanBlueprintLibrary::PlayOnUpperBody(Hero.Mesh, &Flinch, AtOnce());
		Stage.Tick(4);
		const FTestPose Run = Stage.At(Stage.Run, 4);
		TestShows(
			*this, TEXT("Flinching"), *Hero.Mesh, Stage.OnUpperBody(Run, WithAdditive(Run, Stage.At(Flinch, 4), 1.0f, Stage.Mesh, false)));
	});

	It("commands the mesh that it is given, beside another component on the same actor", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		USkeletalMeshComponent* Second = NewObject<USkeletalMeshComponent>(Hero.Actor);
		Second->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
		Second->SetSkeletalMeshAsset(&Stage.Mesh);
		Second->RegisterComponent();
		UPosePlanBlueprintLibrary::PlayOnFullBody(Second, &Stage.Wave, AtOnce());
		Stage.Tick(3);
		TestShows(*this, TEXT("The first"), *Hero.Mesh, Stage.At(Stage.Run, 3));
		TestShows(*this, TEXT("The second"), *Second, Stage.At(Stage.Wave, 3));
		TestTrue(TEXT("The first one's component"), UPosePlanBlueprintLibrary::FindOrAddPosePlanComponent(Hero.Mesh) == Hero.Component);
	});

	Describe("has parameters that", [this] { DefineParameters(); });
	Describe("has tracks that", [this] { DefineTracks(); });
	Describe("has delegates that", [this] { DefineDelegates(); });
}

void FPosePlanComponentSpec::DefineParameters()
{
	It("take numbers, vectors and rotations, and carry over to another plan by name", [this]
	{
		FTestStage Stage(*this);
		const TCHAR* Write = TEXT("translation = \"at\", rotation = \"turn\", scale = \"size + big\"");
		const FString Parameters = TEXT("size = 1.0\nbig = 0.0\nat = [0.0, 0.0, 0.0]\nturn = [0.0, 0.0, 0.0, 1.0]");
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(ShowOnHead(TEXT("[params]\n") + Parameters, Write)));
		const FRotator Turn(10.0, 20.0, 30.0);
		Hero.Component->SetFloat(TEXT("size"), 1.5f);
		Hero.Component->SetBool(TEXT("big"), true);
		Hero.Component->SetVector(TEXT("at"), FVector(1.0, 2.0, 3.0));
		Hero.Component->SetRotation(TEXT("turn"), Turn);
		Stage.Tick();
		const FTransform Expected(Turn, FVector(1.0, 2.0, 3.0), FVector(2.5));
		TestEqual(TEXT("The head"), HeadOf(Hero), Expected);
		Hero.Component->SetPlan(Stage.Compile(ShowOnHead(TEXT("[params]\nanother = 7.0\n") + Parameters, Write)));
		Stage.Tick();
		TestEqual(TEXT("Under the new plan"), HeadOf(Hero), Expected);
	});

	It("take a world position and rotation far from the origin", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh,
			Stage.Compile(ShowOnHead(
				TEXT("[params]\nat = [0.0, 0.0, 0.0]\nturn = [0.0, 0.0, 0.0, 1.0]"), TEXT("translation = \"at\", rotation = \"turn\""))));
		const FTransform Placement(FRotator(5.0, 80.0, 0.0), FVector(1e9, 1e9 + 0.25, -1e9));
		const FTransform Wanted(FRotator(10.0, 20.0, 30.0), Placement.GetTranslation() + FVector(1.1, 2.2, 3.3));
		Hero.Component->SetVector(TEXT("at"), Wanted.GetTranslation(), EPosePlanSpace::World);
		Hero.Component->SetRotation(TEXT("turn"), FRotator(10.0, 20.0, 30.0), EPosePlanSpace::World);
		Hero.Mesh->SetWorldTransform(Placement);
		Stage.Tick();
		FTransform Head = HeadOf(Hero);
		Head.SetScale3D(FVector::OneVector);
		TestEqual(TEXT("The head"), Head, Wanted.GetRelativeTransform(Placement));
	});

	It("follow the character with no code", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh,
			Stage.Compile(ShowOnHead(TEXT(R"(
			params = { moving = [0.0, 0.0, 0.0], pace = 0.0, airborne = 0.0, ducking = 0.0 }
			bind = { moving = "velocity", pace = "ground_speed", airborne = "falling", ducking = "crouching" })"),
				TEXT("translation = \"moving\", scale = [\"1 + pace / 500\", \"1 + airborne\", \"1 + ducking\"]"))),
			true);
		ACharacter& Character = *CastChecked<ACharacter>(Hero.Actor);
		Character.SetActorTransform(FTransform(FRotator(0.0, 90.0, 0.0)));

		// Only the mesh is run, so that movement cannot change what is set here.
		const auto Pose = [&Hero]
		{
			Hero.Mesh->TickAnimation(FrameSeconds, false);
			Hero.Mesh->RefreshBoneTransforms();
			return HeadOf(Hero);
		};
		Character.GetCharacterMovement()->Velocity = FVector(300.0, 400.0, -50.0);
		TestEqual(TEXT("Velocity along the mesh's axes"), Pose().GetTranslation(), FVector(400.0, -300.0, -50.0), PositionTolerance);
		Character.GetCharacterMovement()->SetMovementMode(MOVE_Falling);
		TestEqual(TEXT("Speed and falling"), Pose().GetScale3D(), FVector(2.0, 2.0, 1.0));
		Character.bIsCrouched = true;
		TestEqual(TEXT("Crouching too"), Pose().GetScale3D(), FVector(2.0, 2.0, 2.0));
	});

	It("refuse an unknown name or the wrong type, and say which", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(ShowOnHead(TEXT("[params]\nsize = 2.0"), TEXT("scale = \"size\""))));
		AddExpectedError(TEXT("was refused"), EAutomationExpectedErrorFlags::Contains, 2);
		TestFalse(TEXT("Unknown"), Hero.Component->SetFloat(TEXT("sise"), 1.0f));
		TestTrue(TEXT("The known names are listed"), Hero.Component->GetLastRefusal().Contains(TEXT("'sise'. It has size")));
		TestFalse(TEXT("A vector for a number"), Hero.Component->SetVector(TEXT("size"), FVector::OneVector));
		TestTrue(TEXT("The parameter is named"), Hero.Component->GetLastRefusal().Contains(TEXT("'size'")));
		Stage.Tick();
		TestEqual(TEXT("The default stays"), HeadOf(Hero).GetScale3D(), FVector(2.0));
	});
}

void FPosePlanComponentSpec::DefineTracks()
{
	const auto ShowsMix = [this](FTestStage& Stage, const FTestActor& Hero, int32 RunFrame, int32 WaveFrame, float Share)
	{
		FTestPose Expected = Blended(Stage.At(Stage.Run, RunFrame), Stage.At(Stage.Wave, WaveFrame), Share);
		Expected.Curves.Remove(TEXT("stride"));
		TestShows(*this, FString::Printf(TEXT("Frame %d"), RunFrame), *Hero.Mesh, Expected);
	};

	It("fade in from a start time, change rate and weight, pause, and fade out", [this, ShowsMix]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(TEXT("[clips.wave]\nfile = $2")));
		FPosePlanPlaySettings Settings = AtOnce();
		Settings.FadeIn = 4 * FrameSeconds;
		Settings.bUseStartTime = true;
		Settings.StartTime = 10 * FrameSeconds;
		const FPosePlanTrack Track = Hero.Component->PlayClip(TEXT("actions"), TEXT("wave"), Settings);
		Stage.Tick();
		ShowsMix(Stage, Hero, 1, 11, 0.25f);
		Hero.Component->SetTrackRate(Track, 2.0f);
		Stage.Tick(4);
		ShowsMix(Stage, Hero, 5, 19, 1.0f);
		Hero.Component->SetTrackPaused(Track, true);
		Hero.Component->SetTrackWeight(Track, 0.8f);
		Stage.Tick(2);
		ShowsMix(Stage, Hero, 7, 19, 0.8f);
		Hero.Component->StopLayer(TEXT("actions"), 4 * FrameSeconds);
		Stage.Tick();
		ShowsMix(Stage, Hero, 8, 19, 0.6f);
		Stage.Tick(4);
		ShowsMix(Stage, Hero, 12, 19, 0.0f);
	});

	It("leave by themselves at their end, by default", [this, ShowsMix]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, FPosePlanPlaySettings());
		Stage.Tick(20);
		ShowsMix(Stage, Hero, 20, 20, 1.0f);
		Stage.Tick(20);
		ShowsMix(Stage, Hero, 10, 30, 0.0f);
	});

	It("are served by priority", [this, ShowsMix]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		FPosePlanPlaySettings Settings = AtOnce();
		Settings.Priority = 1;
		Settings.Weight = 0.75f;
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, Settings);
		Hero.Component->PlayClip(TEXT("actions"), TEXT("run"), AtOnce());
		Stage.Tick(3);
		ShowsMix(Stage, Hero, 3, 3, 0.75f);
	});

	It("are refused for a wrong layer, clip, mask or sequence", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		AddExpectedError(TEXT("was refused"), EAutomationExpectedErrorFlags::Contains, 5);
		const auto IsRefused = [&](FPosePlanTrack Track, const TCHAR* Cause)
		{
			TestFalse(Cause, Track.IsValid());
			TestTrue(Hero.Component->GetLastRefusal() + TEXT(" has ") + Cause, Hero.Component->GetLastRefusal().Contains(Cause));
		};
		FPosePlanPlaySettings Masked;
		Masked.Mask = TEXT("lower");
		IsRefused(Hero.Component->PlayClip(TEXT("arms"), TEXT("run"), AtOnce()), TEXT("no layer named 'arms'"));
		IsRefused(Hero.Component->PlayClip(TEXT("legs"), TEXT("run"), AtOnce()), TEXT("tracks"));
		IsRefused(Hero.Component->PlayClip(TEXT("actions"), TEXT("jog"), AtOnce()), TEXT("no clip named 'jog'"));
		IsRefused(Hero.Component->PlayClip(TEXT("actions"), TEXT("run"), Masked), TEXT("no mask named 'lower'"));
		IsRefused(Hero.Component->PlaySequence(TEXT("actions"), nullptr, AtOnce()), TEXT("not a sequence"));
		Stage.Tick(2);
		TestShows(*this, TEXT("Unchanged"), *Hero.Mesh, Stage.At(Stage.Run, 2));
	});
}

void FPosePlanComponentSpec::DefineDelegates()
{
	const FString Clips = TEXT("[clips.wave]\nfile = $2\nevents = [{ name = \"raise\", time = 0.04 }, { name = \"lower\", time = 0.06 }]");

	It("give events in order, in their own frame, with their layer", [this, Clips]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(Clips));
		Hero.Component->PlayClip(TEXT("actions"), TEXT("wave"), AtOnce());
		Stage.Tick();
		TestHeard(*this, Hero, TEXT(""));
		Stage.Tick();
		TestHeard(*this, Hero, TEXT("event raise actions, event lower actions"));
		Stage.Tick(5);
		TestEqual(TEXT("Lines in the end"), Hero.Journal->Lines.Num(), 2);
	});

	It("may command the component", [this, Clips]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(Clips));
		Hero.Journal->OnLine = [&Hero](const FString&) { Hero.Component->StopLayer(TEXT("actions"), 0.0f); };
		Hero.Component->PlayClip(TEXT("actions"), TEXT("wave"), AtOnce());
		Stage.Tick(3);
		TestShows(*this, TEXT("Stopped by the listener"), *Hero.Mesh, Stage.At(Stage.Run, 3));
	});

	It("name the track that a full layer drops", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		AddExpectedError(TEXT("TrackEvicted"), EAutomationExpectedErrorFlags::Contains, 1);
		const FPosePlanTrack Oldest = Hero.Component->PlayClip(TEXT("actions"), TEXT("run"), AtOnce());
		for (int32 More = 0; More < 4; ++More)
		{
			Hero.Component->PlayClip(TEXT("actions"), TEXT("run"), AtOnce());
		}
		Stage.Tick();
		TestHeard(*this, Hero, TEXT("diagnostic TrackEvicted"));
		TestEqual(TEXT("The track"), Hero.Journal->LastTrack.Id, Oldest.Id);
	});
}
} // namespace PosePlanTests
#endif
