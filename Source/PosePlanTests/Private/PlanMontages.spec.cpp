#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "PosePlanTestCombo.h"
#include "PosePlanTestEditor.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FPosePlanPlanMontagesSpec, "PosePlan.PlanMontages", InEditor)
void DefineCommands();
void DefineEnds();
void DefineRootMotion();
void DefineRollback();
END_DEFINE_SPEC(FPosePlanPlanMontagesSpec)

static const TCHAR* const CutInTheBlade = TEXT("combo opens blade, combo closes blade, combo is cut, combo ends cut");

static FPosePlanBlend BlendOf(EPosePlanBlendKind Kind, float Seconds)
{
	FPosePlanBlend Blend;
	Blend.Kind = Kind;
	Blend.Seconds = Seconds;
	return Blend;
}

void FPosePlanPlanMontagesSpec::Define()
{
	DefineCommands();
	DefineEnds();
	DefineRootMotion();
	DefineRollback();
}

void FPosePlanPlanMontagesSpec::DefineCommands()
{
	It("show their clip, and broadcast their events and results", [this]
	{
		FComboStage Stage(*this);
		const FTestActor Hero = Stage.SpawnHero();
		const FPosePlanPlayback Combo = FComboStage::Play(Hero);
		Stage.Tick(6);
		TestPose(*this, TEXT("The clip"), ShownPose(*Hero.Mesh), BonesOf(Stage.At(Stage.Dash, 6)));
		Stage.Tick(30);
		TestHeard(
			*this, Hero, TEXT("combo opens blade, event hit whole, combo passes hit, combo closes blade, combo blends out, combo ends"));
		TestEqual(TEXT("The playback"), Hero.Journal->LastPlayback.Id, Combo.Id);
		TestTrue(TEXT("A late command is taken"), Hero.Component->JumpToSection(Combo, TEXT("two")));
		TestEqual(TEXT("Playbacks"), Hero.Component->GetMontages().Num(), 0);
	});

	It("follow each command", [this]
	{
		FComboStage Stage(*this);
		const FTestActor Hero = Stage.SpawnHero();
		UPosePlanComponent& Poser = *Hero.Component;
		const auto Expect = [&](const TCHAR* What, bool bTaken, int32 Frame, const TCHAR* Link)
		{
			Stage.Tick(2);
			const TArray<FPosePlanMontageStatus> All = Poser.GetMontages();
			if (TestTrue(What, bTaken && All.Num() == 1))
			{
				TestEqual(What, All[0].Position, static_cast<float>(Frame) * FrameSeconds);
				TestEqual(What, All[0].Section.ToString() + TEXT(" ") + All[0].NextSection.ToString(), Link);
				TestPose(*this, What, ShownPose(*Hero.Mesh), BonesOf(Stage.At(Stage.Dash, Frame)));
			}
		};
		FPosePlanMontageSettings Settings;
		Settings.Section = TEXT("two");
		const FPosePlanPlayback Combo = Poser.PlayMontage(TEXT("combo"), Settings);
		Expect(TEXT("From a section"), Combo.IsValid(), 12, TEXT("two three"));
		Expect(TEXT("A link"), Poser.SetNextSection(Combo, TEXT("two"), TEXT("one")), 14, TEXT("two one"));
		Expect(TEXT("A jump"), Poser.JumpToSection(Combo, TEXT("three")), 22, TEXT("three None"));
		Expect(TEXT("A position"), Poser.SetMontagePosition(Combo, 0.1f), 5, TEXT("one two"));
		Expect(TEXT("A rate"), Poser.SetMontageRate(Combo, 2.0f), 9, TEXT("one two"));
		Expect(TEXT("A pause"), Poser.SetMontagePaused(Combo, true), 9, TEXT("one two"));
		Poser.StopMontage(Combo, BlendOf(EPosePlanBlendKind::Fade, 4 * FrameSeconds));
		Stage.Tick();
		TestPose(*this, TEXT("Stopping"), ShownPose(*Hero.Mesh), BonesOf(Blended(Stage.At(Stage.Run, 13), Stage.At(Stage.Dash, 9), 0.75f)));
	});

	It("inject a clip into any slot, with its notifies", [this]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("whoosh"), 0.05f);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(TEXT(R"(
			clips.wave.file = $2
			[[layers]]
			name = "whole"
			priority = 5
			source = { slot = "DefaultSlot" }
			[[layers]]
			name = "arms"
			priority = 20
			mask = "upper"
			source = { slot = "UpperBody" })")));
		FPosePlanMontageSettings Settings;
		Settings.Slot = TEXT("UpperBody");
		Settings.BlendIn = BlendOf(EPosePlanBlendKind::Fade, 0.0f);
		Hero.Component->PlayMontage(TEXT("wave"), Settings);
		Stage.Tick(4);
		TestShows(*this, TEXT("Above the waist"), *Hero.Mesh, Stage.OnUpperBody(Stage.At(Stage.Run, 4), Stage.At(Stage.Wave, 4)));
		Hero.Component->StopSlot(TEXT("DefaultSlot"), Settings.BlendIn);
		Stage.Tick();
		TestHeard(*this, Hero, TEXT("notify whoosh, wave passes whoosh"));
		Hero.Component->StopSlot(TEXT("UpperBody"), Settings.BlendIn);
		Stage.Tick();
		TestHeard(*this, Hero, TEXT("notify whoosh, wave passes whoosh, wave is cut, wave ends cut"));
	});

	It("refuse what the plan lacks, with the cause", [this]
	{
		FComboStage Stage(*this);
		UPosePlanComponent& Poser = *Stage.SpawnHero().Component;
		ExpectProblem(*this, TEXT("was refused"));
		const auto Refused = [&](bool bTaken, const TCHAR* Cause) { TestTrue(Cause, !bTaken && Poser.GetLastRefusal().Contains(Cause)); };
		const FPosePlanPlayback Combo = Poser.PlayMontage(TEXT("combo"), FPosePlanMontageSettings());
		Refused(Poser.PlayMontage(TEXT("kombo"), FPosePlanMontageSettings()).IsValid(), TEXT("no montage named 'kombo'. It has combo"));
		Refused(Poser.JumpToSection(Combo, TEXT("four")), TEXT("no section named 'four'. It has one, two, three"));
		Refused(Poser.SetMontageRate(FPosePlanPlayback(), 1.0f), TEXT("no such playback"));
		Refused(Poser.StopMontage(Combo, BlendOf(EPosePlanBlendKind::Inertial, 0.2f)), TEXT("inertialize = true"));
		Refused(Poser.SetWarpTarget(TEXT("ledge"), FTransform::Identity), TEXT("no warp window named 'ledge'"));
		FPosePlanMontageReplica Noise;
		Noise.Bytes = {9, 9};
		Refused(Poser.CorrectMontages(Noise), TEXT("not a montage replica"));
		Refused(Poser.RestoreState(Noise.Bytes), TEXT("not a save"));
		TOptional<FTransform> Motion;
		Refused(Poser.SimulateStep(0, -1.0f, Motion), TEXT("0 seconds or more"));
		TArray<FTransform> Bones;
		Refused(Poser.GetPastBones(0, TArray<FName>{TEXT("head")}, Bones), TEXT("Past Ticks"));
	});

	It("smooth over an engine's montage that asks for inertialization", [this]
	{
		FComboStage Stage(*this, TEXT("slots.inertialize = true"));
		const FTestActor ByEngine = Stage.SpawnHero();
		const FTestActor ByPlan = Stage.SpawnHero();
		Stage.Tick(5);
		UAnimMontage* Montage = Stage.MakeMontage(Stage.Wave, TEXT("DefaultSlot"), 10 * FrameSeconds);
		Montage->BlendModeIn = EMontageBlendMode::Inertialization;
		ByEngine.Mesh->GetAnimInstance()->Montage_Play(Montage);
		FPosePlanMontageSettings Settings;
		Settings.BlendIn = BlendOf(EPosePlanBlendKind::Inertial, 10 * FrameSeconds);
		ByPlan.Component->PlayMontage(TEXT("wave"), Settings);
		Stage.Tick(2);
		TestPose(*this, TEXT("As the plan's own blend"), ShownPose(*ByEngine.Mesh), ShownPose(*ByPlan.Mesh));
		const FName Arm = TEXT("upperarm_l");
		TestFalse(TEXT("It pops"), ShownPose(*ByEngine.Mesh).Bones[Arm].Equals(Stage.At(Stage.Wave, 2).Bones[Arm], 0.01));
		Stage.Tick(9);
		TestPose(*this, TEXT("Afterwards"), ShownPose(*ByEngine.Mesh), BonesOf(Stage.At(Stage.Wave, 11)));
	});
}

void FPosePlanPlanMontagesSpec::DefineEnds()
{
	const auto EndsBy = [this](const TCHAR* Cause, void (*Lose)(FComboStage&, const FTestActor&))
	{
		It(FString(TEXT("end once, as interrupted, when ")) + Cause, [this, Lose]
		{
			FComboStage Stage(*this);
			const FTestActor Hero = Stage.SpawnHero();
			Stage.Keep(Hero.Journal);
			FComboStage::Play(Hero);
			Stage.Tick(3);
			Lose(Stage, Hero);
			Stage.Tick(40);
			TestHeard(*this, Hero, CutInTheBlade);
		});
	};
	EndsBy(TEXT("the plan changes"), [](FComboStage& Stage, const FTestActor& Hero) { Hero.Component->SetPlan(Stage.Compile()); });
	EndsBy(TEXT("the component is destroyed"), [](FComboStage&, const FTestActor& Hero) { Hero.Component->DestroyComponent(); });
	EndsBy(TEXT("the actor is destroyed"), [](FComboStage&, const FTestActor& Hero) { Hero.Actor->Destroy(); });
	EndsBy(TEXT("the anim instance is replaced"), [](FComboStage&, const FTestActor& Hero)
	{
		UClass* Class = Hero.Mesh->AnimClass.Get();
		Hero.Mesh->SetAnimInstanceClass(nullptr);
		Hero.Mesh->SetAnimInstanceClass(Class);
	});

	It("still end for a listener that destroys the actor", [this]
	{
		FComboStage Stage(*this);
		const FTestActor Hero = Stage.SpawnHero();
		Stage.Keep(Hero.Journal);
		Hero.Journal->OnLine = [&Hero](const FString& Line)
		{
			if (Line == TEXT("combo opens blade"))
			{
				Hero.Actor->Destroy();
			}
		};
		FComboStage::Play(Hero);
		Stage.Tick(1, 0.39f);
		TestHeard(*this, Hero, CutInTheBlade);
	});
}

void FPosePlanPlanMontagesSpec::DefineRootMotion()
{
	for (const TCHAR* Mode : {TEXT("montages_only"), TEXT("everything")})
	{
		It(FString(TEXT("move the character once, as the engine's montage does, under ")) + Mode, [this, Mode]
		{
			FComboStage Stage(*this, FString::Printf(TEXT("root_motion = '%s'"), Mode));
			const FTestActor ByPlan = Stage.SpawnHero();
			const FTestActor ByEngine = Stage.SpawnHero();
			FComboStage::Play(ByPlan);
			ByEngine.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Dash, TEXT("DefaultSlot")));
			Stage.Tick(12);
			TestAtX(*this, TEXT("By the plan"), ByPlan, 120.0);
			TestAtX(*this, TEXT("By the engine"), ByEngine, 120.0);
			FVector Linear;
			FVector Angular;
			ByPlan.Component->GetRootVelocity(Linear, Angular);
			TestEqual(TEXT("The velocity"), Linear, FVector(300.0, 0.0, 0.0), PositionTolerance);
		});
	}

	It("leave the character to its own movement before and after", [this]
	{
		FComboStage Stage(*this);
		const FTestActor Hero = Stage.SpawnHero();
		const auto Walks = [&]
		{
			const double Before = Hero.Actor->GetActorLocation().Y;
			for (int32 Frame = 0; Frame < 3; ++Frame)
			{
				CastChecked<ACharacter>(Hero.Actor)->AddMovementInput(FVector(0.0, 1.0, 0.0));
				Stage.Tick();
			}
			return Hero.Actor->GetActorLocation().Y > Before + 1.0;
		};
		TestTrue(TEXT("Before"), Walks());
		FComboStage::Play(Hero);
		TestFalse(TEXT("During"), Walks());
		Stage.Tick(30);
		TestTrue(TEXT("After"), Walks());
	});

	It("warn once that the engine's default mode drops their root motion", [this]
	{
		FComboStage Stage(*this);
		AddExpectedError(TEXT("plays a plan's montage in place"), EAutomationExpectedErrorFlags::Contains, 1);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Plan, true);
		FComboStage::Play(Hero);
		FComboStage::Play(Hero);
		Stage.Tick(5);
		TestAtX(*this, TEXT("In place"), Hero, 0.0);
	});

	It("bring a character whose mesh is turned to a target that moves in the world", [this]
	{
		FComboStage Stage(*this);
		const FTestActor Hero = Stage.SpawnHero();
		Hero.Mesh->SetRelativeTransform(FTransform(FRotator(0.0, -90.0, 0.0).Quaternion(), FVector::ZeroVector));
		Hero.Actor->SetActorTransform(FTransform(FRotator(0.0, 30.0, 0.0).Quaternion(), FVector(5000.0, 2000.0, 0.0)));
		FTransform Victim(FRotator(0.0, 75.0, 0.0).Quaternion(), FVector(5100.0, 1800.0, 0.0));
		Hero.Component->SetWarpTarget(TEXT("victim"), Victim);
		FComboStage::Play(Hero);
		Stage.Tick(6);
		Victim.AddToTranslation(FVector(40.0, 0.0, 0.0));
		Hero.Component->SetWarpTarget(TEXT("victim"), Victim);
		Stage.Tick(9);
		TestEqual(TEXT("Where it is"), Hero.Actor->GetActorTransform(), Victim, PositionTolerance);
	});
}

void FPosePlanPlanMontagesSpec::DefineRollback()
{
	It("replay a late cancel to the server's state and distance, and broadcast nothing twice", [this]
	{
		FComboStage Stage(*this);
		const FTestActor Server = Stage.SpawnHero();
		const FTestActor Client = Stage.SpawnHero();
		Server.Component->bSteppedByGame = true;
		Client.Component->bSteppedByGame = true;
		Stage.Tick();

		// Plays at tick 2 and cancels at CancelTick. Returns the distance.
		const auto Run = [&](const FTestActor& Hero, uint64 CancelTick, bool bIsReplay)
		{
			double Distance = 0.0;
			for (uint64 Tick = 0; Tick < 14; ++Tick)
			{
				if (Tick == 2)
				{
					FComboStage::Play(Hero);
				}
				if (Tick == CancelTick)
				{
					Hero.Component->StopSlot(NAME_None, FPosePlanBlend());
				}
				TOptional<FTransform> Motion;
				Hero.Component->SimulateStep(Tick, FrameSeconds, Motion, !bIsReplay);
				Distance += Motion.IsSet() ? Motion.GetValue().GetTranslation().X : 0.0;
				Stage.Tick(bIsReplay ? 0 : 1);
			}
			return Distance;
		};
		TArray<uint8> Start;
		Client.Component->SaveState(Start);
		TestEqual(TEXT("The server's distance"), Run(Server, 8, false), 60.0, static_cast<double>(PositionTolerance));
		TestEqual(TEXT("The prediction"), Run(Client, 99, false), 120.0, static_cast<double>(PositionTolerance));
		TestPose(*this, TEXT("The last step's pose"), ShownPose(*Client.Mesh), BonesOf(Stage.At(Stage.Dash, 12)));
		TestAtX(*this, TEXT("The engine is given no motion"), Client, 0.0);

		TestTrue(TEXT("Restored"), Client.Component->RestoreState(Start));
		TestEqual(TEXT("The replay"), Run(Client, 8, true), 60.0, static_cast<double>(PositionTolerance));
		Stage.Tick();
		TArray<uint8> OfServer;
		TArray<uint8> OfClient;
		TestTrue(
			TEXT("The same bytes"), Server.Component->SaveState(OfServer) && Client.Component->SaveState(OfClient) && OfServer == OfClient);
		TestHeard(*this, Client, TEXT("combo opens blade, combo passes hit, combo closes blade, combo is cut, combo ends cut"));
	});

	It("replay a jump in a playback whose end has been broadcast", [this]
	{
		FComboStage Stage(*this);
		const FTestActor Hero = Stage.SpawnHero();
		UPosePlanComponent& Poser = *Hero.Component;
		const FPosePlanPlayback Combo = FComboStage::Play(Hero);
		Stage.Tick(2);
		TArray<uint8> Early;
		Poser.SaveState(Early);
		Stage.Tick(40);
		Poser.RestoreState(Early);
		Poser.JumpToSection(Combo, TEXT("three"));
		TOptional<FTransform> Motion;
		Poser.SimulateStep(0, FrameSeconds, Motion);
		if (TestEqual(TEXT("Playbacks"), Poser.GetMontages().Num(), 1))
		{
			TestEqual(TEXT("The position"), Poser.GetMontages()[0].Position, 21 * FrameSeconds);
		}
	});

	It("keep a restore that follows a change of plan and back in one frame", [this]
	{
		FComboStage Stage(*this);
		const FTestActor Hero = Stage.SpawnHero();
		FComboStage::Play(Hero);
		Stage.Tick(5);
		TArray<uint8> Midway;
		Hero.Component->SaveState(Midway);
		Hero.Component->SetPlan(nullptr);
		Hero.Component->SetPlan(Stage.Plan);
		TestTrue(TEXT("Restored"), Hero.Component->RestoreState(Midway));
		Stage.Tick();
		TestPose(*this, TEXT("The clip, from the save"), ShownPose(*Hero.Mesh), BonesOf(Stage.At(Stage.Dash, 6)));
	});

	It("end when a restore undoes their play", [this]
	{
		FComboStage Stage(*this);
		const FTestActor Hero = Stage.SpawnHero();
		Stage.Tick(2);
		TArray<uint8> Before;
		Hero.Component->SaveState(Before);
		FComboStage::Play(Hero);
		Stage.Tick(3);
		Hero.Component->RestoreState(Before);
		Stage.Tick();
		TestShows(*this, TEXT("The run, from the save"), *Hero.Mesh, Stage.At(Stage.Run, 3));
		TestHeard(*this, Hero, CutInTheBlade);
	});

	It("give bones as a past step left them, though it made no pose", [this]
	{
		FComboStage Stage(*this);
		const FTestActor Server = Stage.SpawnHero();
		Server.Component->PastTicks = 8;
		FComboStage::Play(Server);
		for (uint64 Tick = 1; Tick <= 9; ++Tick)
		{
			TOptional<FTransform> Motion;
			Server.Component->SimulateStep(Tick, FrameSeconds, Motion, false);
		}
		TArray<FTransform> Bones;
		if (TestTrue(TEXT("It is kept"), Server.Component->GetPastBones(4, TArray<FName>{TEXT("hand_l")}, Bones)))
		{
			TestEqual(TEXT("The hand"), Bones[0], InComponentSpace(Stage.At(Stage.Dash, 4), Stage.Mesh, TEXT("hand_l")), PositionTolerance);
		}
	});
}
} // namespace PosePlanTests
#endif
