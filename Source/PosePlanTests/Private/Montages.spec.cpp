#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FPosePlanMontagesSpec, "PosePlan.Montages", InEditor)
void DefineForClips(bool bBaked);
END_DEFINE_SPEC(FPosePlanMontagesSpec)

/** DefaultSlot is below the layer `actions`, and UpperBody above it. */
static FTestActor SpawnWithSlots(FTestStage& Stage, const UAnimSequence* Baked, bool bCharacter = false)
{
	const FString Slots = TEXT(R"(
		[[layers]]
		name = "whole"
		priority = 5
		source = { slot = "DefaultSlot" }
		[[layers]]
		name = "arms"
		priority = 20
		mask = "upper"
		source = { slot = "UpperBody" }
		)");
	return Stage.Spawn(
		Stage.Mesh, Baked != nullptr ? Stage.Compile(Slots + TEXT("[clips.baked]\nfile = $3"), {Baked}) : Stage.Compile(Slots), bCharacter);
}

void FPosePlanMontagesSpec::Define()
{
	Describe("of a clip in the plan", [this] { DefineForClips(true); });
	Describe("of a clip that the plan never had", [this] { DefineForClips(false); });

	It("in a slot that the plan lacks show nothing, and fire only their own notifies", [this]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("clip"), 0.05f);
		UAnimMontage* Montage = Stage.MakeMontage(Stage.Wave, TEXT("Elsewhere"));
		AddNotify(*Montage, TEXT("own"), 0.05f);
		const FTestActor Hero = SpawnWithSlots(Stage, nullptr);
		Hero.Mesh->GetAnimInstance()->Montage_Play(Montage);
		Stage.Tick(4);
		TestShows(*this, TEXT("The run"), *Hero.Mesh, Stage.At(Stage.Run, 4));
		TestHeard(*this, Hero, TEXT("notify own"));
	});

	It("cross-fade in one slot at the engine's weights", [this]
	{
		FTestStage Stage(*this);
		UAnimSequence& Kick = *Stage.MakeSequence(Stage.Skeleton, SwayKeys(Stage.Bones, 5));
		const FTestActor Hero = SpawnWithSlots(Stage, &Kick);
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("DefaultSlot")));
		Stage.Tick(5);
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Kick, TEXT("DefaultSlot"), 10 * FrameSeconds));
		Stage.Tick(3);
		FTestPose Expected = Blended(Stage.At(Stage.Wave, 8), Stage.At(Kick, 3), 0.3f);
		Expected.Curves.Empty();
		TestShows(*this, TEXT("Three tenths of the way"), *Hero.Mesh, Expected);
	});

	It("still fire notifies after a panic, since gameplay may wait on them", [this]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("hit"), 0.15f);
		const FTestActor Hero = SpawnWithSlots(Stage, nullptr);
		AddExpectedError(TEXT("Panicked"), EAutomationExpectedErrorFlags::Contains, 1);
		Hero.Component->RehearsePanic();
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("DefaultSlot")));
		Stage.Tick(8);
		TestHeard(*this, Hero, TEXT("diagnostic Panicked, notify hit"));
	});

	It("play in a slot that a new plan brings", [this]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("hit"), 0.05f);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh);
		Stage.Tick(2);
		Hero.Component->SetPlan(Stage.Compile(TEXT("[[layers]]\nname = \"face\"\npriority = 5\nsource = { slot = \"Face\" }")));
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("Face")));
		Stage.Tick(4);
		TestShows(*this, TEXT("The montage"), *Hero.Mesh, Stage.At(Stage.Wave, 4));
		TestHeard(*this, Hero, TEXT("notify hit"));
	});
}

void FPosePlanMontagesSpec::DefineForClips(bool bBaked)
{
	It("show this frame's position and weight while they blend in, and leave when stopped", [this, bBaked]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = SpawnWithSlots(Stage, bBaked ? &Stage.Wave : nullptr);
		Stage.Tick(3);
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("DefaultSlot"), 5 * FrameSeconds), 2.0f);
		for (int32 Frame = 1; Frame <= 7; ++Frame)
		{
			Stage.Tick();
			FTestPose Expected = Blended(
				Stage.At(Stage.Run, 3 + Frame), Stage.At(Stage.Wave, 2 * Frame), FMath::Min(0.2f * static_cast<float>(Frame), 1.0f));
			Expected.Curves.Remove(TEXT("stride"));
			TestShows(*this, FString::Printf(TEXT("Frame %d"), Frame), *Hero.Mesh, Expected);
		}
		Hero.Mesh->GetAnimInstance()->Montage_Stop(0.0f);
		Stage.Tick(2);
		TestShows(*this, TEXT("Stopped"), *Hero.Mesh, Stage.At(Stage.Run, 12));
		TestEqual(TEXT("The montage's curve"), Hero.Component->GetCurveValue(TEXT("smile")), 0.0f);
	});

	It("get the priority and mask of their slot's layer", [this, bBaked]
	{
		FTestStage Stage(*this);
		UAnimSequence& Kick = *Stage.MakeSequence(Stage.Skeleton, SwayKeys(Stage.Bones, 5));
		const FTestActor Hero = SpawnWithSlots(Stage, bBaked ? &Stage.Wave : nullptr);
		Hero.Component->PlaySequence(TEXT("actions"), &Kick, AtOnce());
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("DefaultSlot")));
		Stage.Tick(3);
		TestShows(*this, TEXT("Below the track"), *Hero.Mesh, Stage.At(Kick, 3));
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("UpperBody")));
		Stage.Tick(2);
		TestShows(*this, TEXT("Above it, masked"), *Hero.Mesh, Stage.OnUpperBody(Stage.At(Kick, 5), Stage.At(Stage.Wave, 2)));
	});

	It("play in two slots at once, each from its own part of the clip", [this, bBaked]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = SpawnWithSlots(Stage, bBaked ? &Stage.Wave : nullptr);
		UAnimMontage* Montage = Stage.MakeMontage(Stage.Wave, TEXT("DefaultSlot"));
		FSlotAnimationTrack Arms = Montage->SlotAnimTracks[0];
		Arms.SlotName = TEXT("UpperBody");
		Arms.AnimTrack.AnimSegments[0].AnimStartTime = 0.5f;
		Arms.AnimTrack.AnimSegments[0].AnimPlayRate = 0.5f;
		Montage->SlotAnimTracks.Add(Arms);
		Hero.Mesh->GetAnimInstance()->Montage_Play(Montage);
		Stage.Tick(6);
		TestShows(*this, TEXT("Both"), *Hero.Mesh, Stage.OnUpperBody(Stage.At(Stage.Wave, 6), Stage.At(Stage.Wave, 18)));
	});

	It("fire no notify of the clip while a higher layer hides their slot", [this, bBaked]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("hit"), 0.15f);
		const FTestActor Hero = SpawnWithSlots(Stage, bBaked ? &Stage.Wave : nullptr);
		Hero.Component->PlayClip(TEXT("actions"), TEXT("run"), AtOnce());
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("DefaultSlot"), 0.0f, 2));
		Stage.Tick(10);
		TestHeard(*this, Hero, TEXT(""));
		Hero.Component->StopLayer(TEXT("actions"), 0.0f);
		Stage.Tick(30);
		TestHeard(*this, Hero, TEXT("notify hit"));
	});

	It("follow a jump into a later loop of their segment", [this, bBaked]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = SpawnWithSlots(Stage, bBaked ? &Stage.Wave : nullptr);
		UAnimMontage* Montage = Stage.MakeMontage(Stage.Wave, TEXT("DefaultSlot"), 0.0f, 3);
		Hero.Mesh->GetAnimInstance()->Montage_Play(Montage);
		Stage.Tick(2);
		Hero.Mesh->GetAnimInstance()->Montage_SetPosition(Montage, 1.5f);
		Stage.Tick();
		TestShows(*this, TEXT("After the jump"), *Hero.Mesh, Stage.At(Stage.Wave, 16));
	});

	for (const EAdditiveAnimationType Type : {AAT_LocalSpaceBase, AAT_RotationOffsetMeshSpace})
	{
		It(Type == AAT_LocalSpaceBase ? "add in local space" : "add in mesh space", [this, bBaked, Type]
		{
			FTestStage Stage(*this);
			UAnimSequence& Flinch = Stage.MakeAdditive(Type);
			const FTestActor Hero = SpawnWithSlots(Stage, bBaked ? &Flinch : nullptr);
			Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Flinch, TEXT("DefaultSlot"), 10 * FrameSeconds));
			for (int32 Frame = 4; Frame <= 12; Frame += 4)
			{
				Stage.Tick(4);
				const float Weight = FMath::Min(0.1f * static_cast<float>(Frame), 1.0f);
				TestShows(*this, FString::Printf(TEXT("Frame %d"), Frame), *Hero.Mesh,
					WithAdditive(
						Stage.At(Stage.Run, Frame), Stage.At(Flinch, Frame), Weight, Stage.Mesh, Type == AAT_RotationOffsetMeshSpace));
			}
		});
	}

	It("fire each notify of the clip once", [this, bBaked]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("hit"), 0.15f);
		AddNotifyState(Stage.Wave, TEXT("trail"), 0.25f, 0.3f);
		const FTestActor Hero = SpawnWithSlots(Stage, bBaked ? &Stage.Wave : nullptr);
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("UpperBody")));
		Stage.Tick(40);
		TestHeard(*this, Hero, TEXT("notify hit, begin trail, end trail"));
	});

	for (const ERootMotionMode::Type Mode : {ERootMotionMode::RootMotionFromMontagesOnly, ERootMotionMode::RootMotionFromEverything})
	{
		const bool bEverything = Mode == ERootMotionMode::RootMotionFromEverything;
		It(bEverything ? "move the character once under Root Motion From Everything" : "move the character once, with its root held",
			[this, bBaked, Mode]
		{
			FTestStage Stage(*this);
			UAnimSequence& Dash = Stage.MakeTraveller(FVector(300.0, 60.0, 0.0));
			const FTestActor Hero = SpawnWithSlots(Stage, bBaked ? &Dash : nullptr, true);
			Hero.Mesh->GetAnimInstance()->SetRootMotionMode(Mode);
			Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Dash, TEXT("DefaultSlot")));
			Stage.Tick(10);
			TestEqual(TEXT("Where it is"), Hero.Actor->GetActorLocation(), FVector(100.0, 20.0, 0.0), PositionTolerance);
			TestShows(*this, TEXT("Dashing"), *Hero.Mesh, Stage.At(Dash, 10));
		});
	}

	It("move the root, and not the character, under No Root Motion Extraction", [this, bBaked]
	{
		FTestStage Stage(*this);
		UAnimSequence& Dash = Stage.MakeTraveller(FVector(300.0, 60.0, 0.0));
		const FTestActor Hero = SpawnWithSlots(Stage, bBaked ? &Dash : nullptr, true);
		Hero.Mesh->GetAnimInstance()->SetRootMotionMode(ERootMotionMode::NoRootMotionExtraction);
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Dash, TEXT("DefaultSlot")));
		Stage.Tick(10);
		TestEqual(TEXT("Where it is"), Hero.Actor->GetActorLocation(), FVector::ZeroVector, PositionTolerance);
		TestShows(*this, TEXT("Dashing"), *Hero.Mesh, EnginePose(Dash, Stage.Mesh, 10.0 / FTestKeys::FramesPerSecond));
	});
}
} // namespace PosePlanTests
#endif
