// What a plan is told of its character's movement and of the ground.

#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "PosePlanTestStage.h"
#include "StandIn/Frame.h"
#include "StandIn/Scenery.h"

#if WITH_EDITOR
namespace PosePlanTests
{
/** A character that goes nowhere whatever its velocity, with its mesh placed as the engine's templates have it. */
class FOwnerStage : public FTestStage
{
public:
	FOwnerStage(FAutomationTestBase& InTest, const FString& Text)
		: FTestStage(InTest)
		, Hero(Spawn(
			  Mesh, MakePlan(TEXT("skeleton = $0\nlayers = [{ name = 'rest', source = { input = true } }]\n") + Text, {&Skeleton}), true))
		, Character(*CastChecked<ACharacter>(Hero.Actor))
		, Movement(*Character.GetCharacterMovement())
		, Scenery(StandIn::SceneryOf(*World))
	{
		Movement.bRunPhysicsWithNoController = false;
		Movement.SetMovementMode(MOVE_Walking);
		Character.SetActorTransform(FTransform(Floor + FVector(0.0, 0.0, 88.0)));
		Hero.Mesh->SetRelativeTransform(FTransform(FRotator(0.0, -90.0, 0.0).Quaternion(), FVector(0.0, 0.0, -88.0)));
		Character.CacheInitialMeshOffset(FVector(0.0, 0.0, -88.0), FRotator(0.0, -90.0, 0.0));
		StandIn::Conditions(*Hero.Mesh).bRendered = true;
	}

	/** Makes the head's place show three bound values. */
	static FString Showing(const TCHAR* X, const TCHAR* Y, const TCHAR* Z)
	{
		return FString::Printf(TEXT(R"(
			params = { a = 0.0, b = 0.0, c = 0.0 }
			bind = { a = "%s", b = "%s", c = "%s" }
			constraints = [{ name = "show", write_bone = { bone = "head", translation = ["a", "b", "c"] } }])"),
			X, Y, Z);
	}

	FVector ShownAfter(float Seconds)
	{
		Tick(1, Seconds);
		return ShownPose(*Hero.Mesh).Bones[TEXT("head")].GetTranslation();
	}

	/** How far each foot is above its place in the reference pose, the left as X and the right as Y. */
	FVector FeetAfterTick()
	{
		Tick();
		const auto Rise = [this](const TCHAR* Foot)
		{
			return InComponentSpace(ShownPose(*Hero.Mesh), Mesh, Foot).GetTranslation().Z -
				InComponentSpace(ReferencePose(Mesh), Mesh, Foot).GetTranslation().Z;
		};
		return FVector(Rise(TEXT("foot_l")), Rise(TEXT("foot_r")), 0.0);
	}

	/** The test skeleton has its right foot toward +Y, so the mesh is turned back for a step to lie under that one alone. */
	void AddFloorAndStep(double Height)
	{
		Hero.Mesh->SetRelativeTransform(FTransform(FVector(0.0, 0.0, -88.0)));
		const auto Side = [this](const TCHAR* Foot) { return InComponentSpace(ReferencePose(Mesh), Mesh, Foot).GetTranslation().Y; };
		const double Between = Floor.Y + (Side(TEXT("foot_l")) + Side(TEXT("foot_r"))) / 2.0;
		Scenery.Solids = {{.Point = Floor}, {.Point = Floor + FVector(0.0, 0.0, Height), .FromY = Between}};
	}

	const FVector Floor = FVector(2.0e6, -3.0e6, 5000.0);
	const FTestActor Hero;
	ACharacter& Character;
	UCharacterMovementComponent& Movement;
	StandIn::FScenery& Scenery;
};

static const TCHAR* const PlacedFeet =
	TEXT("constraints = [{ name = 'feet', foot_placement = { pelvis = 'pelvis', feet = ['foot_l', 'foot_r'], smoothing = 0 } }]");

BEGIN_DEFINE_SPEC(FOwnerScene, "PosePlan.Scene.Owner", InEditor)
void DefineMovement();
void DefineFeet();
END_DEFINE_SPEC(FOwnerScene)

void FOwnerScene::Define()
{
	DefineMovement();
	DefineFeet();
}

void FOwnerScene::DefineMovement()
{
	It("predicts a stop from the friction that braking uses, in the step that movement takes", [this]
	{
		FOwnerStage Stage(*this, FOwnerStage::Showing(TEXT("stop_distance"), TEXT("top_speed"), TEXT("ground_speed")));
		Stage.Movement.Velocity = FVector(400.0, 0.0, 0.0);
		Stage.Movement.BrakingDecelerationWalking = 1000.0f;
		Stage.Movement.GroundFriction = 12.5f;
		Stage.Movement.BrakingFriction = 18.75f;

		// Each step of 0.02 s halves the speed and takes 20 off: 180, 70, 15.
		TestEqual(TEXT("By ground friction"), Stage.ShownAfter(0.02f), FVector(5.3, 0.0, 400.0), PositionTolerance);

		// Now it leaves a quarter: 80, 0.
		Stage.Movement.bUseSeparateBrakingFriction = true;
		TestEqual(TEXT("By its own friction"), Stage.ShownAfter(0.02f).X, 1.6, 0.001);

		// With none, steps of 0.1 s leave 300, 200, 100.
		Stage.Movement.BrakingFrictionFactor = 0.0f;
		Stage.Character.CustomTimeDilation = 2.0f;
		TestEqual(TEXT("In dilated time"), Stage.ShownAfter(0.05f).X, 60.0, 0.001);

		Stage.Hero.Component->bSteppedByGame = true;
		TOptional<FTransform> Motion;
		Stage.Hero.Component->SimulateStep(0, 0.25f, Motion);
		TestEqual(TEXT("In the game's own step, which leaves 150"), Stage.ShownAfter(0.05f).X, 37.5, 0.001);
	});

	It("takes the top speed from the stick and the stance, and a pivot from ground friction", [this]
	{
		FOwnerStage Stage(*this, FOwnerStage::Showing(TEXT("top_speed"), TEXT("pivot_distance"), TEXT("crouching")));
		Stage.Movement.Velocity = FVector(500.0, 0.0, 0.0);
		Stage.Movement.MaxAcceleration = 2000.0f;
		Stage.Movement.GroundFriction = 2.5f;
		StandIn::SetAcceleration(Stage.Character, FVector(-1000.0, 0.0, 0.0));

		// Each step of 0.1 s halves the speed and takes 100 off: 150, and then it has turned.
		TestEqual(TEXT("At half stick"), Stage.ShownAfter(0.1f), FVector(300.0, 15.0, 0.0), PositionTolerance);
		Stage.Character.bIsCrouched = true;
		TestEqual(TEXT("Crouched"), Stage.ShownAfter(0.1f), FVector(150.0, 15.0, 1.0), PositionTolerance);
	});

	It("faces as its actor does, however the mesh is turned", [this]
	{
		FOwnerStage Stage(*this, FOwnerStage::Showing(TEXT("yaw"), TEXT("direction"), TEXT("input_direction")));
		Stage.Character.SetActorTransform(FTransform(FRotator(0.0, 30.0, 0.0).Quaternion(), Stage.Floor));
		Stage.Movement.Velocity = FVector(0.0, 100.0, 0.0);
		StandIn::SetAcceleration(Stage.Character, FVector(500.0, 0.0, 0.0));
		TestEqual(TEXT("A quarter"), Stage.ShownAfter(0.1f), FVector(30.0, 60.0, -30.0), PositionTolerance);
		Stage.Hero.Mesh->SetRelativeTransform(FTransform(FRotator(0.0, -100.0, 0.0).Quaternion(), FVector::ZeroVector));
		TestEqual(TEXT("More"), Stage.ShownAfter(0.1f), FVector(30.0, 60.0, -30.0), PositionTolerance);
		Stage.Character.SetRole(ROLE_SimulatedProxy);
		TestEqual(TEXT("A proxy's, which lags"), Stage.ShownAfter(0.1f), FVector(20.0, 70.0, -20.0), PositionTolerance);

		const FTestActor Prop = Stage.Spawn(Stage.Mesh, Stage.Hero.Component->GetPlan());
		Stage.Tick();
		TestEqual(TEXT("A bare mesh"), ShownPose(*Prop.Mesh).Bones[TEXT("head")].GetTranslation().X, 90.0);
	});

	It("gives a proxy the speed that it has, unless its acceleration is replicated", [this]
	{
		FOwnerStage Stage(*this, FOwnerStage::Showing(TEXT("top_speed"), TEXT("accelerating"), TEXT("falling")));
		Stage.Character.SetRole(ROLE_SimulatedProxy);
		Stage.Movement.Velocity = FVector(120.0, 160.0, 0.0);
		StandIn::SetAcceleration(Stage.Character, FVector(0.6, 0.8, 0.0));
		TestEqual(TEXT("Made up"), Stage.ShownAfter(0.1f), FVector(200.0, 1.0, 0.0), PositionTolerance);
		StandIn::SetAcceleration(Stage.Character, FVector(0.0, 512.0, 0.0));
		TestEqual(TEXT("Replicated"), Stage.ShownAfter(0.1f), FVector(150.0, 1.0, 0.0), PositionTolerance);

		Stage.Movement.SetMovementMode(MOVE_Falling);
		Stage.Movement.Velocity = FVector(0.0, 0.0, -300.0);
		StandIn::SetAcceleration(Stage.Character, FVector(0.0, 0.0, -1.0));
		TestEqual(TEXT("Dropping"), Stage.ShownAfter(0.1f), FVector(0.0, 0.0, 1.0), PositionTolerance);
	});

	It("measures the ground only while falling, on a server too", [this]
	{
		FOwnerStage Stage(*this, FOwnerStage::Showing(TEXT("ground_distance"), TEXT("time_to_apex"), TEXT("falling")));
		Stage.Scenery.NetMode = NM_DedicatedServer;
		StandIn::Conditions(*Stage.Hero.Mesh).bRendered = false;
		Stage.Scenery.Solids = {{.Point = Stage.Floor - FVector(0.0, 0.0, 130.0)}, {.Point = Stage.Floor, .Owner = Stage.Hero.Actor}};
		TestEqual(TEXT("Standing"), Stage.ShownAfter(0.1f), FVector::ZeroVector);
		TestEqual(TEXT("Traces"), Stage.Scenery.NumTraces, 0);

		Stage.Movement.SetMovementMode(MOVE_Falling);
		Stage.Movement.Velocity = FVector(0.0, 0.0, 490.0);
		Stage.Movement.GravityScale = 2.0f;
		TestEqual(TEXT("Rising"), Stage.ShownAfter(0.1f), FVector(130.0, 0.25, 1.0), PositionTolerance);
		Stage.Scenery.Solids.Reset();
		TestEqual(TEXT("Over nothing"), Stage.ShownAfter(0.1f).X, 10000.0);
	});

	It("traces nothing for a plan that does not ask", [this]
	{
		FOwnerStage Stage(*this, FOwnerStage::Showing(TEXT("falling"), TEXT("top_speed"), TEXT("time_to_apex")));
		Stage.Movement.SetMovementMode(MOVE_Falling);
		TestEqual(TEXT("Falling"), Stage.ShownAfter(0.1f).X, 1.0);
		TestEqual(TEXT("Traces"), Stage.Scenery.NumTraces, 0);
	});
}

void FOwnerScene::DefineFeet()
{
	It("stands each foot on the ground under it, and not on its owner", [this]
	{
		FOwnerStage Stage(*this, PlacedFeet);
		Stage.AddFloorAndStep(18.0);
		Stage.Scenery.Solids.Add({.Point = Stage.Floor + FVector(0.0, 0.0, 30.0), .Owner = Stage.Hero.Actor});
		TestEqual(TEXT("On a step"), Stage.FeetAfterTick(), FVector(0.0, 18.0, 0.0), PositionTolerance);
		TestEqual(TEXT("Traces"), Stage.Scenery.NumTraces, 2);
		TestEqual(TEXT("From the raised foot"), Stage.FeetAfterTick(), FVector(0.0, 18.0, 0.0), PositionTolerance);

		Stage.Hero.Component->FootTraceReach = 15.0f;
		TestEqual(TEXT("From inside the step"), Stage.FeetAfterTick(), FVector::ZeroVector, PositionTolerance);
		Stage.Scenery.Solids = {{.Point = Stage.Floor - FVector(0.0, 0.0, 12.0)}};
		TestEqual(TEXT("Below the capsule"), Stage.FeetAfterTick(), FVector(-12.0, -12.0, 0.0), PositionTolerance);
	});

	It("tilts a foot to a slope in the world", [this]
	{
		FOwnerStage Stage(*this, PlacedFeet);
		const FQuat Slope(FVector::RightVector, FMath::DegreesToRadians(20.0));
		Stage.Scenery.Solids = {{.Point = Stage.Floor, .Normal = Slope.RotateVector(FVector::UpVector)}};
		Stage.Tick(2);
		const auto InWorld = [&Stage](const FTestPose& Pose)
		{
			return FTransform(
				(InComponentSpace(Pose, Stage.Mesh, TEXT("foot_l")) * Stage.Hero.Mesh->GetComponentTransform()).GetRotation());
		};
		TestEqual(TEXT("The foot"), InWorld(ShownPose(*Stage.Hero.Mesh)), InWorld(ReferencePose(Stage.Mesh)) * FTransform(Slope));
	});

	const auto LevelsWhen = [this](const TCHAR* Cause, int32 NumTraces, void (*Change)(FOwnerStage&))
	{
		It(FString(TEXT("takes the ground to be level ")) + Cause, [this, NumTraces, Change]
		{
			FOwnerStage Stage(*this, PlacedFeet);
			Stage.AddFloorAndStep(18.0);
			TestEqual(TEXT("Before"), Stage.FeetAfterTick().Y, 18.0, 0.01);
			Change(Stage);
			Stage.Scenery.NumTraces = 0;
			TestEqual(TEXT("After"), Stage.FeetAfterTick(), FVector::ZeroVector, PositionTolerance);
			TestEqual(TEXT("Traces"), Stage.Scenery.NumTraces, NumTraces);
		});
	};
	LevelsWhen(TEXT("when switched off"), 0, [](FOwnerStage& Stage) { Stage.Hero.Component->bTraceUnderFeet = false; });
	LevelsWhen(TEXT("off screen"), 0, [](FOwnerStage& Stage) { StandIn::Conditions(*Stage.Hero.Mesh).bRendered = false; });
	LevelsWhen(TEXT("on a dedicated server"), 0, [](FOwnerStage& Stage) { Stage.Scenery.NetMode = NM_DedicatedServer; });
	LevelsWhen(TEXT("on another channel"), 2, [](FOwnerStage& Stage) { Stage.Hero.Component->GroundChannel = ECC_WorldStatic; });

	It("traces only for the game's steps that make a pose", [this]
	{
		FOwnerStage Stage(*this, PlacedFeet);
		Stage.AddFloorAndStep(18.0);
		Stage.Hero.Component->bSteppedByGame = true;
		Stage.Tick();
		for (uint64 Tick = 0; Tick < 8; ++Tick)
		{
			TOptional<FTransform> Motion;
			Stage.Hero.Component->SimulateStep(Tick, FrameSeconds, Motion, Tick == 7);
		}
		TestEqual(TEXT("On a step"), Stage.FeetAfterTick(), FVector(0.0, 18.0, 0.0), PositionTolerance);
		TestEqual(TEXT("Traces"), Stage.Scenery.NumTraces, 2);
	});
}
} // namespace PosePlanTests
#endif
