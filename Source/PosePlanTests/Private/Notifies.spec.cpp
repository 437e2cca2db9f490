#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FPosePlanNotifiesSpec, "PosePlan.Notifies", InEditor)
void DefineForClips(const FString& Clips);
END_DEFINE_SPEC(FPosePlanNotifiesSpec)

/** The wave has a notify at frame 4.5, and a state from 7.5 to 16.5. */
static FTestActor SpawnToWave(FTestStage& Stage, const FString& Clips)
{
	AddNotifyState(Stage.Wave, TEXT("trail"), 0.25f, 0.3f);
	AddNotify(Stage.Wave, TEXT("hit"), 0.15f);
	return Stage.Spawn(Stage.Mesh, Stage.Compile(Clips));
}

void FPosePlanNotifiesSpec::Define()
{
	Describe("of a baked clip", [this] { DefineForClips(TEXT("[clips.wave]\nfile = $2")); });
	Describe(
		"of a plan's clip that the engine samples", [this] { DefineForClips(TEXT("[clips.wave]\nfile = $2\nsampled_by = \"engine\"")); });
	Describe("of a sequence that the plan never had", [this] { DefineForClips(FString()); });
}

void FPosePlanNotifiesSpec::DefineForClips(const FString& Clips)
{
	It("come in the frames in which the engine's own montage fires them, and raise an event unless they are states", [this, Clips]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = SpawnToWave(Stage, Clips);
		const FTestActor Reference = Stage.Spawn(Stage.Mesh);
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		Reference.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("DefaultSlot")));
		for (int32 Frame = 1; Frame <= 25; ++Frame)
		{
			Stage.Tick();
			for (const TCHAR* Line : {TEXT("notify hit"), TEXT("begin trail"), TEXT("tick trail"), TEXT("end trail")})
			{
				TestEqual(FString::Printf(TEXT("%s by frame %d"), Line, Frame), Hero.Journal->Count(Line), Reference.Journal->Count(Line));
			}
		}
		TestHeard(*this, Hero, TEXT("notify hit, event hit actions, begin trail, end trail"));
	});

	It("keep their trigger offsets", [this, Clips]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("hit"), 0.15f);
		AddNotifyState(Stage.Wave, TEXT("trail"), 0.25f, 0.3f);
		Stage.Wave.Notifies[0].TriggerTimeOffset = FrameSeconds;
		Stage.Wave.Notifies[1].EndTriggerTimeOffset = 2 * FrameSeconds;
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(Clips));
		const FTestActor Reference = Stage.Spawn(Stage.Mesh);
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		Reference.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Wave, TEXT("DefaultSlot")));
		for (int32 Frame = 1; Frame <= 25; ++Frame)
		{
			Stage.Tick();
			for (const TCHAR* Line : {TEXT("notify hit"), TEXT("end trail")})
			{
				TestEqual(FString::Printf(TEXT("%s by frame %d"), Line, Frame), Hero.Journal->Count(Line), Reference.Journal->Count(Line));
			}
		}
		TestEqual(TEXT("Ends"), Hero.Journal->Count(TEXT("end trail")), 1);
	});

	It("fire once at the very start and the very end", [this, Clips]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("first"), 0.0f);
		AddNotify(Stage.Wave, TEXT("last"), 1.0f);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(Clips));
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		Stage.Tick(40);
		TestHeard(*this, Hero, TEXT("notify first, notify last"));
	});

	It("follow the sequence's Rate Scale", [this, Clips]
	{
		FTestStage Stage(*this);
		Stage.Wave.RateScale = 2.0f;
		const FTestActor Hero = SpawnToWave(Stage, Clips);
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		Stage.Tick(3);
		TestHeard(*this, Hero, TEXT("notify hit"));
		Stage.Tick(5);
		TestHeard(*this, Hero, TEXT("notify hit, begin trail"));
		Stage.Tick(2);
		TestHeard(*this, Hero, TEXT("notify hit, begin trail, end trail"));
	});

	It("are silent while a higher track hides the clip", [this, Clips]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = SpawnToWave(Stage, Clips);
		FPosePlanPlaySettings Higher = AtOnce();
		Higher.Priority = 1;
		const FPosePlanTrack Cover = Hero.Component->PlayClip(TEXT("actions"), TEXT("run"), Higher);
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		Stage.Tick(10);
		TestHeard(*this, Hero, TEXT(""));
		Hero.Component->StopTrack(Cover, 0.0f);
		Stage.Tick(10);
		TestHeard(*this, Hero, TEXT("begin trail, end trail"));
	});

	It("fire on every loop", [this, Clips]
	{
		FTestStage Stage(*this);
		Stage.Wave.bLoop = true;
		const FTestActor Hero = SpawnToWave(Stage, Clips);
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		Stage.Tick(60);
		TestHeard(*this, Hero, TEXT("notify hit, begin trail, end trail, notify hit, begin trail, end trail"));
	});

	It("fire backwards", [this, Clips]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = SpawnToWave(Stage, Clips);
		FPosePlanPlaySettings Settings = AtOnce();
		Settings.Rate = -1.0f;
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, Settings);
		Stage.Tick(35);
		TestHeard(*this, Hero, TEXT("begin trail, end trail, notify hit"));
	});

	It("begin and end a state that one step jumps over", [this, Clips]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = SpawnToWave(Stage, Clips);
		FPosePlanPlaySettings Settings = AtOnce();
		Settings.Rate = 20.0f;
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, Settings);
		Stage.Tick(3);
		TestHeard(*this, Hero, TEXT("notify hit, begin trail, end trail"));
	});

	It("hold a state while paused, and end it when the track stops", [this, Clips]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = SpawnToWave(Stage, Clips);
		const FPosePlanTrack Track = Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		Stage.Tick(10);
		Hero.Component->SetTrackPaused(Track, true);
		Stage.Tick(20);
		TestHeard(*this, Hero, TEXT("notify hit, begin trail"));
		Hero.Component->StopTrack(Track, 0.0f);
		Stage.Tick(2);
		TestHeard(*this, Hero, TEXT("notify hit, begin trail, end trail"));
	});

	It("keep to their Trigger Weight Threshold", [this, Clips]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("loud"), 0.05f);
		Stage.Wave.Notifies[0].TriggerWeightThreshold = 0.5f;
		const FTestActor Hero = SpawnToWave(Stage, Clips);
		FPosePlanPlaySettings Settings = AtOnce();
		Settings.Weight = 0.4f;
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, Settings);
		Stage.Tick(6);
		TestHeard(*this, Hero, TEXT("notify hit"));
		Settings.Weight = 0.6f;
		Hero.Component->StopLayer(TEXT("actions"), 0.0f);
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, Settings);
		Stage.Tick(2);
		TestHeard(*this, Hero, TEXT("notify hit, notify loud"));
	});

	It("outlive garbage collection in the middle of a state", [this, Clips]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = SpawnToWave(Stage, Clips);
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		Stage.Tick(10);
		Hero.Component->SetPlan(nullptr);
		CollectAllGarbage();
		Stage.Tick(2);
		TestHeard(*this, Hero, TEXT("notify hit, begin trail, end trail"));
	});
}
} // namespace PosePlanTests
#endif
