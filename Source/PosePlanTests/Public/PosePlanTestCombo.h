#pragma once

#include "PosePlanTestStage.h"

#if WITH_EDITOR
namespace PosePlanTests
{
/** A stage whose plan has the montage `combo`: three sections of ten frames, which move 10 cm a frame along X. */
class FComboStage : public FTestStage
{
public:
	explicit FComboStage(FAutomationTestBase& InTest, const FString& Top = FString())
		: FTestStage(InTest)
		, Dash(MakeTraveller(FVector(300.0, 0.0, 0.0)))
		, Plan(Compile(Top + TEXT(R"(
			[clips.dash]
			file = $3
			[clips.wave]
			file = $2
			[[layers]]
			name = "whole"
			priority = 5
			source = { slot = "DefaultSlot" }
			[[layers]]
			name = "arms"
			priority = 20
			mask = "upper"
			source = { slot = "UpperBody" }
			[montages.combo]
			segments = "dash"
			sections = [{ name = "one" }, { name = "two", time = 0.33333333 }, { name = "three", time = 0.66666667 }]
			events = [{ name = "hit", time = 0.15 }]
			states = [{ name = "blade", time = 0.05, duration = 0.4 }]
			warps = [{ name = "victim", time = 0.0, duration = 0.5 }]
			blend_in = 0.0
			blend_out = 0.1
			)"),
			  {&Dash}))
	{
	}

	/** A character that takes the plan's root motion. */
	FTestActor SpawnHero()
	{
		const FTestActor Hero = Spawn(Mesh, Plan, true);
		Hero.Mesh->GetAnimInstance()->SetRootMotionMode(ERootMotionMode::RootMotionFromEverything);
		return Hero;
	}

	static FPosePlanPlayback Play(const FTestActor& Hero) { return Hero.Component->PlayMontage(TEXT("combo"), FPosePlanMontageSettings()); }

	UAnimSequence& Dash;
	UPosePlanAsset* Plan;
};

inline bool TestAtX(FAutomationTestBase& Test, const FString& What, const FTestActor& Hero, double X)
{
	return Test.TestEqual(What, Hero.Actor->GetActorLocation(), FVector(X, 0.0, 0.0), PositionTolerance);
}
} // namespace PosePlanTests
#endif
