// What the plugin assumes about montages and notifies. No code of the plugin runs here.

#include "Animation/AnimMontageEvaluationState.h"
#include "Animation/AnimNotifyQueue.h"
#include "PosePlanTestGraph.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
struct FProbeStage : public FTestStage
{
	explicit FProbeStage(FAutomationTestBase& InTest)
		: FTestStage(InTest)
		, Probe(SpawnBare(Mesh, UPosePlanTestProbe::StaticClass(), true))
		, Graph(UPosePlanTestProbe::GraphOf(*Probe.Mesh))
	{
	}

	UAnimMontage* Play(UAnimSequence& Sequence, float BlendSeconds = 0.0f)
	{
		UAnimMontage* Montage = MakeMontage(Sequence, Slot, BlendSeconds);
		Probe.Mesh->GetAnimInstance()->Montage_Play(Montage);
		return Montage;
	}

	void WeightSlotAtEveryUpdate(float GlobalWeight)
	{
		Graph.Root.OnUpdate = [this, GlobalWeight](const FAnimationUpdateContext&)
		{ Graph.UpdateSlotNodeWeight(Slot, 1.0f, GlobalWeight); };
	}

	const FName Slot = TEXT("DefaultSlot");
	const FTestActor Probe;
	FPosePlanTestProxy& Graph;
};

DEFINE_SPEC(FPosePlanEngineMontagesSpec, "PosePlan.EngineFacts.Montages", InEditor)

void FPosePlanEngineMontagesSpec::Define()
{
	It("evaluation data is a frame old in PreUpdate, and current in the graph's update", [this]
	{
		FProbeStage Stage(*this);
		float Before = -1.0f;
		float During = -1.0f;
		const auto Position = [&Stage]
		{ return Stage.Graph.GetMontages().IsEmpty() ? -1.0f : Stage.Graph.GetMontages()[0].MontagePosition; };
		Stage.Graph.Root.OnPreUpdate = [&] { Before = Position(); };
		Stage.Graph.Root.OnUpdate = [&](const FAnimationUpdateContext&) { During = Position(); };
		Stage.Play(Stage.Wave);
		Stage.Tick(3);
		TestEqual(TEXT("In PreUpdate"), Before, 2 * FrameSeconds);
		TestEqual(TEXT("In the update"), During, 3 * FrameSeconds);
	});

	It("a montage's weight is its BlendInfo's blended value, as GetSlotWeight has it", [this]
	{
		FProbeStage Stage(*this);
		Stage.Play(Stage.Wave, 10 * FrameSeconds);
		Stage.Tick(3);
		float SlotWeight = 0.0f;
		float SourceWeight = 0.0f;
		float TotalWeight = 0.0f;
		Stage.Graph.GetSlotWeight(Stage.Slot, SlotWeight, SourceWeight, TotalWeight);
		TestEqual(TEXT("The slot's weight"), SlotWeight, 0.3f);
		if (TestEqual(TEXT("Montages"), Stage.Graph.GetMontages().Num(), 1))
		{
			TestEqual(TEXT("The blended value"), Stage.Graph.GetMontages()[0].BlendInfo.GetBlendedValue(), 0.3f);
		}
	});

	It("with no slot, a montage fires its own notifies and drops those of its clips", [this]
	{
		FProbeStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("clip"), 0.05f);
		AddNotify(*Stage.Play(Stage.Wave), TEXT("own"), 0.05f);
		Stage.Tick(4);
		TestHeard(*this, Stage.Probe, TEXT("notify own"));
	});

	It("a clip's notifies need a slot that is registered, which may happen late, and weighted", [this]
	{
		FProbeStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("unregistered"), 0.05f);
		AddNotify(Stage.Wave, TEXT("unweighted"), 0.15f);
		AddNotify(Stage.Wave, TEXT("weighted"), 0.25f);
		AddNotify(Stage.Wave, TEXT("forgotten"), 0.45f);
		Stage.Play(Stage.Wave);
		Stage.WeightSlotAtEveryUpdate(1.0f);
		Stage.Tick(3);
		Stage.Graph.Root.OnUpdate = nullptr;
		Stage.Graph.RegisterSlotNodeWithAnimInstance(Stage.Slot);
		Stage.Tick(3);
		Stage.WeightSlotAtEveryUpdate(1.0f);
		Stage.Tick(3);
		Stage.Graph.Root.OnUpdate = nullptr;
		Stage.Tick(6);
		TestHeard(*this, Stage.Probe, TEXT("notify weighted"));
	});

	It("under Root Motion From Montages Only the engine moves the character with no slot", [this]
	{
		FProbeStage Stage(*this);
		Stage.Play(Stage.MakeTraveller(FVector(300.0, 0.0, 0.0)));
		Stage.Tick(10);
		TestEqual(TEXT("Where it is"), Stage.Probe.Actor->GetActorLocation(), FVector(100.0, 0.0, 0.0), PositionTolerance);
	});

	It("under Root Motion From Everything the engine scales a montage's motion by its slot's global weight", [this]
	{
		FProbeStage Stage(*this);
		Stage.Probe.Mesh->GetAnimInstance()->SetRootMotionMode(ERootMotionMode::RootMotionFromEverything);
		Stage.Graph.RegisterSlotNodeWithAnimInstance(Stage.Slot);
		Stage.WeightSlotAtEveryUpdate(0.5f);
		Stage.Play(Stage.MakeTraveller(FVector(300.0, 0.0, 0.0)));
		Stage.Tick(10);
		TestEqual(TEXT("Where it is"), Stage.Probe.Actor->GetActorLocation(), FVector(50.0, 0.0, 0.0), PositionTolerance);
	});

	It("a track has a segment at its very end, and a segment's time counts loops", [this]
	{
		FTestStage Stage(*this);
		const FSlotAnimationTrack& Slot = Stage.MakeMontage(Stage.Wave, TEXT("Arms"), 0.0f, 3)->SlotAnimTracks[0];
		TestTrue(TEXT("The slot's name"), Slot.SlotName == FName(TEXT("Arms")));
		TestEqual(TEXT("The length"), Slot.AnimTrack.GetLength(), 3.0f);
		const FAnimSegment* Segment = Slot.AnimTrack.GetSegmentAtTime(3.0f);
		if (TestNotNull(TEXT("The segment"), Segment))
		{
			TestEqual(TEXT("In the second loop"), Segment->ConvertTrackPosToAnimPos(1.25f), 0.25f);
			TestEqual(TEXT("At the end"), Segment->ConvertTrackPosToAnimPos(3.0f), 1.0f);
		}
	});

	It("a copy of a notify that a node queues is fired, and a state lasts while it is queued at every update", [this]
	{
		FProbeStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("hit"), 0.1f);
		AddNotifyState(Stage.Wave, TEXT("trail"), 0.2f, 0.5f);
		TArray<FAnimNotifyEvent> Copies = Stage.Wave.Notifies;
		int32 Queued = 0;
		Stage.Graph.Root.OnUpdate = [&](const FAnimationUpdateContext&)
		{
			// The source need not be a sequence, nor the copy linked to one.
			Copies[Queued].Clear();
			Copies[Queued].EndLink.Clear();
			Stage.Graph.AddAnimNotifies({FAnimNotifyEventReference(&Copies[Queued], &Stage.Skeleton)}, 1.0f);
		};
		Stage.Tick();
		Queued = 1;
		Stage.Tick(3);
		TestHeard(*this, Stage.Probe, TEXT("notify hit, begin trail"));
		Stage.Graph.Root.OnUpdate = nullptr;
		Stage.Tick();
		TestHeard(*this, Stage.Probe, TEXT("notify hit, begin trail, end trail"));
	});

	It("an unlinked copy of a notify state keeps its time and duration", [this]
	{
		FTestStage Stage(*this);
		AddNotifyState(Stage.Wave, TEXT("trail"), 0.2f, 0.5f);
		FAnimNotifyEvent Copy = Stage.Wave.Notifies[0];
		Copy.Clear();
		Copy.EndLink.Clear();
		TestEqual(TEXT("Time"), Copy.GetTriggerTime(), 0.2f);
		TestEqual(TEXT("Duration"), Copy.GetDuration(), 0.5f);
	});
}
} // namespace PosePlanTests
#endif
