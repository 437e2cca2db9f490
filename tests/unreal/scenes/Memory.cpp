// Where the plugin's memory comes from, and how much of it there is.

#include "NodeCalls.h"
#include "PosePlanCompiled.h"
#include "PosePlanTestStage.h"
#include "StandIn/Memory.h"

#if WITH_EDITOR
// Present under AddressSanitizer, where it also shows allocations that go round FMemory.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" __attribute__((weak)) int __sanitizer_install_malloc_and_free_hooks(
	void (*)(const volatile void*, SIZE_T), void (*)(const volatile void*));

namespace PosePlanTests
{
static int64 CountEveryAllocation()
{
	static thread_local int64 Mallocs = 0;
	[[maybe_unused]] static const bool bHooked = __sanitizer_install_malloc_and_free_hooks != nullptr &&
		__sanitizer_install_malloc_and_free_hooks([](const volatile void*, SIZE_T) { ++Mallocs; }, [](const volatile void*) {}) != 0;
	return Mallocs + StandIn::AllocationCount();
}

static int64 SettledBytes()
{
	CollectAllGarbage();
	CollectAllGarbage();
	return StandIn::LiveBytes();
}

/** A plan whose clip is so long that all else in it is small. */
static TArray<uint8> CookLongPlan(FAutomationTestBase& Test, const UAnimSequence& Long, const TCHAR* Layer)
{
	const FString Text = FString::Printf(
		TEXT("skeleton = $0\ntolerance = 0.0\nclips.%s = { file = $0 }\nlayers = [{ name = \"%s\", source = { clip = \"%s\" } }]"), Layer,
		Layer, Layer);
	return CookWithCommand(Test, NameAssets(Text, {&Long}));
}

static TStrongObjectPtr<UPosePlanCompiled> LoadArtifact(FAutomationTestBase& Test, const TArray<uint8>& Artifact)
{
	FString Error;
	TStrongObjectPtr<UPosePlanCompiled> Plan(UPosePlanCompiled::Create(Artifact, {}, Error));
	Test.TestEqual(TEXT("The error"), Error, TEXT(""));
	return Plan;
}

DEFINE_SPEC(FMemoryScene, "PosePlan.Scene.Memory", InEditor)

void FMemoryScene::Define()
{
	It("of a clip comes from FMemory, is held once for two plans, and goes back with the last", [this]
	{
		constexpr int32 Frames = 600;
		FTestStage Stage(*this);
		const UAnimSequence& Long = *Stage.MakeSequence(Stage.Skeleton, SwayKeys(Stage.Bones, 1, {}, Frames));
		const TArray<uint8> Artifacts[] = {CookLongPlan(*this, Long, TEXT("walk")), CookLongPlan(*this, Long, TEXT("stroll"))};

		// Ten floats a key.
		const int64 KeyBytes = int64{Frames} * (Stage.Bones.Num() - 1) * 40;
		const int64 Before = SettledBytes();
		TStrongObjectPtr<UPosePlanCompiled> First;
		TStrongObjectPtr<UPosePlanCompiled> Second;
		const auto ClipsHeld = [&]
		{
			// An editor also keeps each plan's artifact, for recordings.
			const int64 Kept = (First.IsValid() ? Artifacts[0].Num() : 0) + (Second.IsValid() ? Artifacts[1].Num() : 0);
			return static_cast<double>(SettledBytes() - Before - Kept) / static_cast<double>(KeyBytes);
		};
		First = LoadArtifact(*this, Artifacts[0]);
		const double One = ClipsHeld();
		TestTrue(FString::Printf(TEXT("One plan holds its keys once, not %.2f times"), One), One >= 1.0 && One < 1.9);
		Second = LoadArtifact(*this, Artifacts[1]);
		TestEqual(TEXT("With two plans"), ClipsHeld(), One, 0.05);
		First.Reset();
		TestEqual(TEXT("With the second alone"), ClipsHeld(), One, 0.05);
		Second.Reset();
		TestEqual(TEXT("With neither"), ClipsHeld(), 0.0, 0.02);
	});

	It("does not grow as tracks, plans and initialisations come and go", [this]
	{
		FTestStage Stage(*this);
		UPosePlanAsset* Plans[] = {Stage.Compile(), Stage.Compile(TEXT("[clips.wave]\nfile = $2"))};
		const FTestActor Hero = Stage.Spawn(Stage.Mesh);
		const auto BytesAfter = [&](int32 Rounds)
		{
			for (int32 Round = 0; Round < 2 * Rounds; ++Round)
			{
				Hero.Component->SetPlan(Plans[Round % 2]);
				Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
				Hero.Mesh->InitAnim(true);
				Hero.Component->StopLayer(TEXT("actions"), 0.0f);
				Hero.Mesh->TickAnimation(FrameSeconds, false);
				Hero.Mesh->RefreshBoneTransforms();
			}
			return SettledBytes();
		};
		const int64 Warm = BytesAfter(5);

		// Blocks vary a little in size. The smallest block, leaked once a round, would be 4,800 bytes.
		const int64 Growth = BytesAfter(200) - Warm;
		TestTrue(FString::Printf(TEXT("It grew by %lld bytes"), Growth), Growth < 2000);
	});

	It("is not allocated in a warm frame with parameters, tracks, montages, curves and IK", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(TEXT(R"(
			params = { share = 0.5, pace = 0.0 }
			bind.pace = "speed"
			constraints = [{ name = "game", scripted = 2 }]
			[[layers]]
			name = "slot"
			priority = 20
			weight = "share"
			source = { slot = "DefaultSlot" })")),
			true);
		FPosePlanPlaySettings Settings = AtOnce();
		Settings.Weight = 0.5f;
		Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, Settings);
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Stage.Run, TEXT("DefaultSlot")));
		Stage.Tick(2);

		const FName Share = TEXT("share");
		const FName Hand = TEXT("hand_l");
		const FNodeCalls Node(*Hero.Mesh);
		const auto AllocationsIn = [&](int32 Frames)
		{
			const int64 Before = CountEveryAllocation();
			for (int32 Frame = 0; Frame < Frames; ++Frame)
			{
				Hero.Component->SetFloat(Share, 0.4f);
				Hero.Component->SetIKTarget(Hand, FPosePlanIKTarget());
				Node.PreUpdate();
				Node.UpdateAndEvaluate(0.01f);
			}
			return CountEveryAllocation() - Before;
		};
		TestTrue(TEXT("The first frames on this thread allocate"), AllocationsIn(3) > 0);
		TestEqual(TEXT("Allocations in warm frames"), AllocationsIn(50), int64{0});
	});
}
} // namespace PosePlanTests
#endif
