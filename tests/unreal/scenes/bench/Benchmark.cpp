// What the plugin adds to the runtime's own work, for each character and frame, on one thread.

#include "Animation/Skeleton.h"
#include "BenchPlan.h"
#include "CoreCrowd.h"
#include "HAL/PlatformTime.h"
#include "NodeCalls.h"
#include "PosePlanAsset.h"
#include "PosePlanCompiled.h"
#include "PosePlanComponent.h"
#include "PosePlanTestWorld.h"
#include "StandIn/Frame.h"
#include "StandIn/Modules.h"

#include <cstdio>

namespace PosePlanTests
{
constexpr int32 BenchCharacters = 200;
constexpr int32 BenchRuns = 15;
constexpr float BenchStep = 1.0f / 60.0f;

// A game gets plan assets only from a cook. An explicit instantiation may name the private member.
TObjectPtr<UPosePlanCompiled>& CompiledOf(UPosePlanAsset& Asset);

template <TObjectPtr<UPosePlanCompiled> UPosePlanAsset::* Member>
struct TOpenAsset
{
	friend TObjectPtr<UPosePlanCompiled>& CompiledOf(UPosePlanAsset& Asset) { return Asset.*Member; }
};
template struct TOpenAsset<&UPosePlanAsset::Compiled>;

/** Nanoseconds a character, for each run. */
struct FSeries
{
	template <typename WorkType>
	void Time(int32 Run, int32 Frames, const WorkType& Work)
	{
		const double Start = FPlatformTime::Seconds();
		for (int32 Character = 0; Character < BenchCharacters; ++Character)
		{
			Work(Character);
		}
		Runs[Run] += (FPlatformTime::Seconds() - Start) * 1e9 / (BenchCharacters * Frames);
	}

	double Runs[BenchRuns] = {};
};

static void PrintRow(const char* Name, TFunctionRef<double(int32)> OfRun)
{
	TArray<double> Sorted;
	for (int32 Run = 0; Run < BenchRuns; ++Run)
	{
		Sorted.Add(OfRun(Run));
	}
	Sorted.Sort();
	std::printf("  %-44s %8.0f %8.0f %8.0f\n", Name, Sorted[BenchRuns / 2], Sorted[0], Sorted.Last());
}

static void Measure(int32 NumBones, int32 NumCurves, int32 Frames)
{
	const TArray<uint8> Artifact = CookBenchPlan(NumBones, NumCurves);
	FCoreCrowd Core(Artifact, BenchCharacters);

	FTestWorld Stage;
	UPosePlanAsset* Plan = NewObject<UPosePlanAsset>();
	Stage.Keep(Plan);
	FString Error;
	CompiledOf(*Plan) = UPosePlanCompiled::Create(Artifact, {}, Error);
	checkf(Error.IsEmpty(), TEXT("%s"), *Error);
	const TArray<FTestBone> Bones = Core.GetBones();
	USkeletalMesh& Mesh = *Stage.MakeMesh(*Stage.MakeSkeleton(Bones), Bones);
	TArray<FTestActor> Actors;
	TArray<FNodeCalls> Nodes;
	for (int32 Index = 0; Index < BenchCharacters; ++Index)
	{
		Nodes.Emplace(*Actors.Add_GetRef(Stage.Spawn(Mesh, Plan, true)).Mesh);
	}
	Stage.Tick(2);
	const FString Driven = FString::Printf(TEXT("%d of %d bones"), NumBones, NumBones);
	checkf(Actors[0].Component->GetExplanation().Contains(Driven), TEXT("The plan does not pose the whole mesh"));
	check(NumCurves == 0 || Actors[0].Component->GetCurveValue(FName(*FString::Printf(TEXT("curve%d"), NumCurves - 1))) > 0.0f);

	const FName Swing = TEXT("swing");
	FSeries Snapshot, Node, Alone, Pose;
	for (int32 Run = -1; Run < BenchRuns; ++Run)
	{
		// Run -1 warms the caches, and is overwritten.
		const int32 Slot = FMath::Max(Run, 0);
		Snapshot.Runs[Slot] = Node.Runs[Slot] = Alone.Runs[Slot] = Pose.Runs[Slot] = 0.0;
		for (int32 Frame = 0; Frame < Frames; ++Frame)
		{
			const float Value = 0.25f + 0.5f * static_cast<float>(Frame) / static_cast<float>(Frames);
			for (const FTestActor& Actor : Actors)
			{
				Actor.Component->SetFloat(Swing, Value);
			}
			Snapshot.Time(Slot, Frames, [&](int32 Index) { Nodes[Index].PreUpdate(); });
			Node.Time(Slot, Frames, [&](int32 Index) { Nodes[Index].UpdateAndEvaluate(BenchStep); });
			Pose.Time(Slot, Frames, [&](int32 Index) { Nodes[Index].MakePoseOnly(); });
			Core.SetSwing(Value);
			Alone.Time(Slot, Frames, [&](int32 Index) { Core.UpdateAndEvaluate(Index, BenchStep); });
		}
	}

	std::printf("%d bones, %d curves\n", NumBones, NumCurves);
	PrintRow("snapshot (PreUpdate)", [&](int32 Run) { return Snapshot.Runs[Run]; });
	PrintRow("A: the node's Update and Evaluate", [&](int32 Run) { return Node.Runs[Run]; });
	PrintRow("B: the runtime alone, with no copy", [&](int32 Run) { return Alone.Runs[Run]; });
	PrintRow("C: the stand-in's pose allocation, part of A", [&](int32 Run) { return Pose.Runs[Run]; });
	PrintRow("crossing and pose copy (A - B - C)", [&](int32 Run) { return Node.Runs[Run] - Alone.Runs[Run] - Pose.Runs[Run]; });
	PrintRow("whole frame (snapshot + A)", [&](int32 Run) { return Snapshot.Runs[Run] + Node.Runs[Run]; });
}
} // namespace PosePlanTests

int main(int ArgumentCount, char** Arguments)
{
	using namespace PosePlanTests;
	const int32 Frames = ArgumentCount > 1 ? FCString::Atoi(*FString(Arguments[1])) : 60;
	if (Frames <= 0)
	{
		std::fprintf(stderr, "The one argument is the number of frames in a run.\n");
		return 2;
	}
	StandIn::StartModules();
	StandIn::SetPoisonPoses(false);
	std::printf("%d characters, %d runs of %d frames. Nanoseconds a character and frame:\n", BenchCharacters, BenchRuns, Frames);
	std::printf("  %-44s %8s %8s %8s\n", "", "median", "least", "most");
	Measure(67, 0, Frames);
	Measure(350, 250, Frames);
	StandIn::ShutdownModules();
}
