#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FPosePlanPosesSpec, "PosePlan.Poses", InEditor)
void DefineForSampler(const FString& Sampler);
END_DEFINE_SPEC(FPosePlanPosesSpec)

void FPosePlanPosesSpec::Define()
{
	It("equal the engine's at every key and halfway between, and go round the loop", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		for (int32 Half = 1; Half < 70; ++Half)
		{
			Stage.Tick(1, FrameSeconds / 2.0f);
			// Curves jump at the wrap, so rounding decides which side that frame shows.
			if (Half != 60)
			{
				TestShows(*this, FString::Printf(TEXT("Half frame %d"), Half), *Hero.Mesh, Stage.At(Stage.Run, (Half % 60) / 2.0));
			}
		}
		TestEqual(TEXT("The curve read from the component"), Hero.Component->GetCurveValue(TEXT("stride")), 3.0f * 4.5f / 30.0f);
		TestEqual(TEXT("A curve that nothing sets"), Hero.Component->GetCurveValue(TEXT("smile")), 0.0f);
	});

	Describe("of a baked clip", [this] { DefineForSampler(TEXT("poseplan")); });
	Describe("of a clip that the engine samples", [this] { DefineForSampler(TEXT("engine")); });
}

void FPosePlanPosesSpec::DefineForSampler(const FString& Sampler)
{
	const auto Layer = [Sampler](const TCHAR* File, const TCHAR* Keys)
	{
		return FString::Printf(TEXT(R"(
			[params]
			share = 1.0
			[clips.over]
			file = %s
			sampled_by = "%s"
			[[layers]]
			name = "over"
			priority = 5
			weight = "share"
			source = { clip = "over" }
			%s)"),
			File, *Sampler, Keys);
	};

	It("show only under the layer's mask", [this, Layer]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(Layer(TEXT("$2"), TEXT("mask = \"upper\""))));
		Stage.Tick(7);
		TestShows(*this, TEXT("Masked"), *Hero.Mesh, Stage.OnUpperBody(Stage.At(Stage.Run, 7), Stage.At(Stage.Wave, 7)));
	});

	It("blend by a parameter that changes over time", [this, Layer]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(Layer(TEXT("$2"), TEXT(""))));
		for (int32 Frame = 1; Frame < 10; ++Frame)
		{
			const float Share = 0.1f * static_cast<float>(Frame);
			Hero.Component->SetFloat(TEXT("share"), Share);
			Stage.Tick();
			FTestPose Expected = Blended(Stage.At(Stage.Run, Frame), Stage.At(Stage.Wave, Frame), Share);

			// Only the clips that have a curve share its budget.
			Expected.Curves.Add(TEXT("stride"), Stage.At(Stage.Run, Frame).Curves[TEXT("stride")]);
			TestShows(*this, FString::Printf(TEXT("Frame %d"), Frame), *Hero.Mesh, Expected);
		}
	});

	It("follow the sequence's Rate Scale", [this, Layer]
	{
		FTestStage Stage(*this);
		Stage.Wave.RateScale = 2.0f;
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(Layer(TEXT("$2"), TEXT(""))));
		Stage.Tick(4);
		TestShows(*this, TEXT("At twice the rate"), *Hero.Mesh, Stage.At(Stage.Wave, 8));
	});

	It("hold each key of a stepped sequence", [this, Layer]
	{
		FTestStage Stage(*this);
		Stage.Wave.Interpolation = EAnimInterpolationType::Step;
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(Layer(TEXT("$2"), TEXT(""))));
		Stage.Tick(9, FrameSeconds / 2.0f);
		FTestPose Expected = Stage.At(Stage.Wave, 4);
		Expected.Curves.Empty();
		TestShows(*this, TEXT("Between keys"), *Hero.Mesh, Expected);
	});

	for (const EAdditiveAnimationType Type : {AAT_LocalSpaceBase, AAT_RotationOffsetMeshSpace})
	{
		It(Type == AAT_LocalSpaceBase ? "add in local space" : "add in mesh space", [this, Layer, Type]
		{
			FTestStage Stage(*this);
			const UAnimSequence& Flinch = Stage.MakeAdditive(Type);
			const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(Layer(TEXT("$3"), TEXT("stage = \"additive\"")), {&Flinch}));
			int32 Frame = 0;
			for (const float Share : {1.0f, 0.3f})
			{
				Hero.Component->SetFloat(TEXT("share"), Share);
				Stage.Tick(4);
				Frame += 4;
				TestShows(*this, FString::Printf(TEXT("At weight %.1f"), Share), *Hero.Mesh,
					WithAdditive(
						Stage.At(Stage.Run, Frame), Stage.At(Flinch, Frame), Share, Stage.Mesh, Type == AAT_RotationOffsetMeshSpace));
			}
		});
	}

	It("move the character as far as a montage does when the root is scaled, normalised or not", [this, Layer]
	{
		for (const bool bNormalised : {true, false})
		{
			FTestStage Stage(*this);
			FTestKeys Keys = WithTravel(SwayKeys(Stage.Bones, 4), FVector(300.0, 60.0, 0.0));
			for (FTransform& Key : Keys.Tracks.Last().Keys)
			{
				Key.SetScale3D(FVector(2.0, 2.0, 2.0));
			}
			UAnimSequence& Dash = *Stage.MakeSequence(Stage.Skeleton, Keys);
			Dash.bEnableRootMotion = true;
			Dash.bUseNormalizedRootMotionScale = bNormalised;
			const FTestActor Hero =
				Stage.Spawn(Stage.Mesh, Stage.Compile(TEXT("root_motion = \"everything\"\n") + Layer(TEXT("$3"), TEXT("")), {&Dash}), true);
			Hero.Mesh->GetAnimInstance()->SetRootMotionMode(ERootMotionMode::RootMotionFromEverything);
			const FTestActor Reference = Stage.Spawn(Stage.Mesh, nullptr, true);
			Reference.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Dash, TEXT("DefaultSlot")));
			Stage.Tick(10);
			TestEqual(TEXT("By the montage"), Reference.Actor->GetActorLocation().X, bNormalised ? 100.0 : 50.0, 0.01);
			TestEqual(TEXT("By the plan"), Hero.Actor->GetActorLocation(), Reference.Actor->GetActorLocation(), PositionTolerance);
		}
	});

	It("move the character, and not its root, under Root Motion From Everything", [this, Layer]
	{
		FTestStage Stage(*this);
		const UAnimSequence& Dash = Stage.MakeTraveller(FVector(300.0, 60.0, 0.0));
		const FTestActor Hero =
			Stage.Spawn(Stage.Mesh, Stage.Compile(TEXT("root_motion = \"everything\"\n") + Layer(TEXT("$3"), TEXT("")), {&Dash}), true);
		Hero.Mesh->GetAnimInstance()->SetRootMotionMode(ERootMotionMode::RootMotionFromEverything);
		Stage.Tick(10);
		TestEqual(TEXT("Where it is"), Hero.Actor->GetActorLocation(), FVector(100.0, 20.0, 0.0), PositionTolerance);
		TestShows(*this, TEXT("With its root held"), *Hero.Mesh, Stage.At(Dash, 10));
	});
}
} // namespace PosePlanTests
#endif
