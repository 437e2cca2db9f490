#include "Engine/World.h"
#include "PosePlanCompiled.h"
#include "PosePlanCrowdSettings.h"
#include "PosePlanCrowdSubsystem.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
DEFINE_SPEC(FPosePlanCrowdSpec, "PosePlan.CrowdSubsystem", InEditor)

/** A point near the left hand, which shows its turn as well as its place. */
static const FVector HandPoint(5.0, -3.0, 2.0);

static FVector ShownHand(UPosePlanCrowdSubsystem& Crowd, FPosePlanCrowdHandle Character, const UPosePlanAsset& Plan)
{
	const FMatrix44f& Matrix = Crowd.GetPose(Character)[Plan.GetCompiled()->Find(EPosePlanPart::Bone, TEXT("hand_l"))];
	const auto Row = [&Matrix](int32 Index) { return FVector(Matrix.M[Index][0], Matrix.M[Index][1], Matrix.M[Index][2]); };
	return Row(0) * HandPoint.X + Row(1) * HandPoint.Y + Row(2) * HandPoint.Z + Row(3);
}

static FVector EngineHand(const FTestStage& Stage, const UAnimSequence& Sequence, double Frame)
{
	return InComponentSpace(Stage.At(Sequence, Frame), Stage.Mesh, TEXT("hand_l")).TransformPosition(HandPoint);
}

/** Standing, or two seconds along +Y at 60 cm/s. */
static UPosePlanAsset* MakeMatchingPlan(FTestStage& Stage)
{
	FTestKeys Keys;
	Keys.Frames = 60;
	UAnimSequence* Walk = Stage.MakeSequence(Stage.Skeleton, WithTravel(Keys, FVector(0.0, 120.0, 0.0)));
	Walk->bEnableRootMotion = true;
	return Stage.MakePlan(TEXT(R"(
		skeleton = $0
		root_motion = "everything"
		clips.stand = { file = $1, loop = true, root_motion = true, curves = { pace = [[0.0, 0.0]] } }
		clips.walk = { file = $2, loop = true, root_motion = true, curves = { pace = [[0.0, 1.0]] } }
		databases.moves = { schema = { trajectory = [{ time = 0.5 }] }, clips = ["stand", "walk"] }
		layers = [{ name = "body", source = { motion_match = { database = "moves" } } }])"),
		{&Stage.Skeleton, Stage.MakeSequence(Stage.Skeleton, Keys), Walk});
}

static TArray<FPosePlanTrajectorySample> InHalfASecond(const FVector& Position, float Yaw)
{
	return {FPosePlanTrajectorySample{0.5f, Position, Yaw}};
}

void FPosePlanCrowdSpec::Define()
{
	It("poses characters as the engine samples them, and follows inputs and reloads", [this]
	{
		FTestStage Stage(*this);
		UPosePlanCrowdSubsystem& Crowd = *Stage.World->GetSubsystem<UPosePlanCrowdSubsystem>();
		UPosePlanAsset* Plan = Stage.Compile(TEXT("params.rate = 1.0"));
		Plan->SetText(Plan->GetText().Replace(TEXT("clip = \"run\""), TEXT("clip = \"run\", rate = \"rate\"")));
		TArray<FPosePlanCrowdHandle> All;
		for (int32 Index = 0; Index < 70; ++Index)
		{
			All.Add(Crowd.AddCharacter(Plan, static_cast<float>(Index % 10) * FrameSeconds));
		}
		TestEqual(TEXT("Matrices before a tick"), Crowd.GetPose(All[0]).Num(), 0);
		Stage.Tick(3);
		TestTrue(TEXT("Inputs are taken while a frame runs"), Crowd.SetFloats(TEXT("rate"), {All[69]}, {2.0f}));
		Stage.Tick(2);
		for (int32 Index = 0; Index < 70; ++Index)
		{
			const FVector Expected = EngineHand(Stage, Stage.Run, Index % 10 + (Index == 69 ? 7 : 5));
			TestEqual(TEXT("A hand"), ShownHand(Crowd, All[Index], *Plan), Expected, PositionTolerance);
		}

		Plan->SetText(Plan->GetText().Replace(*Stage.Run.GetName(), *Stage.Wave.GetName()));
		Stage.Tick();
		CollectAllGarbage();
		TestEqual(TEXT("After a reload"), ShownHand(Crowd, All[1], *Plan), EngineHand(Stage, Stage.Wave, 7), PositionTolerance);
		Stage.Tick();
	});

	It("takes its tiers from an asset, and hears every tier's events", [this]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Run, TEXT("step"), 0.11f);
		UPosePlanCrowdSubsystem& Crowd = *Stage.World->GetSubsystem<UPosePlanCrowdSubsystem>();
		UPosePlanTestJournal& Journal = *Stage.SpawnBare(Stage.Mesh).Journal;
		Journal.ListenTo(Crowd);
		UPosePlanCrowdSettings* Settings = NewObject<UPosePlanCrowdSettings>();
		Settings->Tiers.SetNum(2);
		Settings->Tiers[0].MaxCharacters = 1;
		Settings->Tiers[1].Interval = 100;
		UPosePlanAsset* Plan = Stage.Compile();
		const FPosePlanCrowdHandle Far = Crowd.AddCharacter(Plan);
		const FPosePlanCrowdHandle Near = Crowd.AddCharacter(Plan);
		TestTrue(TEXT("Settings"), Crowd.ApplySettings(Settings) && Crowd.SetViewers({FVector::ZeroVector}));
		TestTrue(TEXT("Locations"), Crowd.SetLocations({Far, Near}, {FVector(900.0, 0.0, 0.0), FVector(100.0, 0.0, 0.0)}));
		Stage.Tick(6);
		TestEqual(TEXT("Near"), ShownHand(Crowd, Near, *Plan), EngineHand(Stage, Stage.Run, 6), PositionTolerance);
		TestEqual(TEXT("Far"), ShownHand(Crowd, Far, *Plan), EngineHand(Stage, Stage.Run, 1), PositionTolerance);
		TestEqual(TEXT("Its tier"), Crowd.GetTier(Far), 1);
		TestEqual(TEXT("Why"), Crowd.ExplainTier(Far), FString(TEXT("tier 1: tier 0 reaches 900 cm but is full")));
		TestEqual(TEXT("Events"), FString::Join(Journal.Lines, TEXT(", ")), FString(TEXT("crowd 0 step legs, crowd 1 step legs")));
	});

	It("ticks a follower once its leader can be read", [this]
	{
		FTestStage Stage(*this);
		UPosePlanCrowdSubsystem& Crowd = *Stage.World->GetSubsystem<UPosePlanCrowdSubsystem>();
		UPosePlanAsset* Plan = Stage.Compile();
		const FPosePlanCrowdHandle Rider = Crowd.AddCharacter(Plan);
		const FPosePlanCrowdHandle Mount = Crowd.AddCharacter(Plan);
		Stage.Tick();
		Crowd.SetLeader(Rider, Mount);
		UPosePlanTestJournal& Journal = *Stage.SpawnBare(Stage.Mesh).Journal;
		Journal.ListenTo(Crowd);
		Journal.OnLine = [&](const FString&)
		{
			TestEqual(TEXT("The mount"), ShownHand(Crowd, Mount, *Plan), EngineHand(Stage, Stage.Run, 2), PositionTolerance);
			TestEqual(TEXT("The rider, before"), ShownHand(Crowd, Rider, *Plan), EngineHand(Stage, Stage.Run, 1), PositionTolerance);
		};
		Stage.Tick();
		TestEqual(TEXT("The rider, after"), ShownHand(Crowd, Rider, *Plan), EngineHand(Stage, Stage.Run, 2), PositionTolerance);
		TestEqual(TEXT("Waves"), Journal.Count(TEXT("wave 1")), 1);
	});

	It("refuses what it cannot do, and says why", [this]
	{
		FTestStage Stage(*this);
		UPosePlanCrowdSubsystem& Crowd = *Stage.World->GetSubsystem<UPosePlanCrowdSubsystem>();
		const FPosePlanCrowdHandle Character = Crowd.AddCharacter(Stage.Compile());
		for (const TCHAR* Cause : {TEXT("no compiled plan"), TEXT("1 to 16 tiers"), TEXT("no plan with 'dance'"), TEXT("0 values for 1"),
				 TEXT("the skin has 1 entries"), TEXT("motion_match"), TEXT("has been removed")})
		{
			AddExpectedError(Cause, EAutomationExpectedErrorFlags::Contains, 1);
		}
		TestFalse(TEXT("No plan"), Crowd.AddCharacter(nullptr).IsValid());
		TestFalse(TEXT("No tiers"), Crowd.ApplySettings(NewObject<UPosePlanCrowdSettings>()));
		TestFalse(TEXT("No such montage"), Crowd.PlayMontage(Character, TEXT("dance")));
		TestFalse(TEXT("Too few values"), Crowd.SetLocations({Character}, {}));
		TestFalse(TEXT("Too few bones"), Crowd.SetInverseBinds({Character}, {FMatrix44f{}}));
		TestFalse(TEXT("No matching"), Crowd.SetTrajectory(Character, {}));
		TestTrue(TEXT("Removed once"), Crowd.RemoveCharacter(Character) && !Crowd.RemoveCharacter(Character));
	});

	It("matches motion to a trajectory, in the crowd and on a component", [this]
	{
		FTestStage Stage(*this);
		UPosePlanCrowdSubsystem& Crowd = *Stage.World->GetSubsystem<UPosePlanCrowdSubsystem>();
		UPosePlanAsset* Plan = MakeMatchingPlan(Stage);
		const FPosePlanCrowdHandle Walker = Crowd.AddCharacter(Plan);
		const FPosePlanCrowdHandle Stander = Crowd.AddCharacter(Plan);
		Crowd.SetTrajectory(Walker, InHalfASecond(FVector(0.0, 30.0, 0.0), 0.0f));

		// Far from the origin, with the mesh's +Y along the world's +X.
		const FVector Place(5.0e7, -2.0e7, 0.0);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Plan);
		Hero.Mesh->SetRelativeTransform(FTransform(FRotator(0.0, -90.0, 0.0).Quaternion(), Place));
		TestTrue(TEXT("It is taken"), Hero.Component->SetTrajectory(InHalfASecond(Place + FVector(30.0, 0.0, 0.0), 0.0f)));
		Stage.Tick(15);
		TestEqual(TEXT("The walker"), Crowd.GetRootMotion(Walker).GetTranslation(), FVector(0.0, 2.0, 0.0), PositionTolerance);
		TestEqual(TEXT("The stander"), Crowd.GetRootMotion(Stander).GetTranslation(), FVector::ZeroVector, PositionTolerance);
		TestEqual(TEXT("On the way"), Hero.Component->GetCurveValue(TEXT("pace")), 1.0f, 0.001f);

		Hero.Mesh->SetRelativeTransform(FTransform(FRotator(0.0, -90.0, 0.0).Quaternion(), Place + FVector(30.0, 0.0, 0.0)));
		Stage.Tick(15);
		TestEqual(TEXT("Once it is there"), Hero.Component->GetCurveValue(TEXT("pace")), 0.0f, 0.001f);
	});
}
} // namespace PosePlanTests
#endif
