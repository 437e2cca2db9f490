#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "Misc/AutomationTest.h"
#include "PosePlanTestAssets.h"
#include "PosePlanTypes.h"
#include "Tests/AutomationCommon.h"

class AActor;
class UPosePlanComponent;
class UPosePlanTestJournal;
class USkeletalMeshComponent;
class UWorld;

namespace PosePlanTests
{
/** For specs that build sequences or compile plans, which only the editor can. */
inline constexpr EAutomationTestFlags InEditor = EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter;
inline constexpr EAutomationTestFlags Anywhere = InEditor | EAutomationTestFlags::ClientContext | EAutomationTestFlags::ServerContext;

/** One frame of a test clip. */
inline constexpr float FrameSeconds = 1.0f / FTestKeys::FramesPerSecond;

struct FTestActor
{
	AActor* Actor = nullptr;
	USkeletalMeshComponent* Mesh = nullptr;
	UPosePlanTestJournal* Journal = nullptr;

	/** Null for a bare actor. */
	UPosePlanComponent* Component = nullptr;
};

/** A world with a skeleton of HumanBones and a mesh of it. In a game world, play has begun. */
class POSEPLANTESTS_API FTestWorld : public FTestAssets
{
public:
	explicit FTestWorld(EWorldType::Type WorldType = EWorldType::Game);
	UE_NONCOPYABLE(FTestWorld)

	/** An actor with a mesh and a journal. A character flies, so that it needs no floor. */
	FTestActor SpawnBare(USkeletalMesh& Asset, UClass* AnimClass = nullptr, bool bCharacter = false);

	/** The same with a PosePlan component, to which the journal listens. No plan means the stock plan. */
	FTestActor Spawn(USkeletalMesh& Asset, UPosePlanAsset* Plan = nullptr, bool bCharacter = false);

	static UPosePlanComponent* AddComponent(const FTestActor& Bare, UPosePlanAsset* Plan);

	void Tick(int32 Frames = 1, float DeltaSeconds = FrameSeconds);

	UWorld* World = nullptr;
	const TArray<FTestBone> Bones = HumanBones();
	USkeleton& Skeleton;
	USkeletalMesh& Mesh;

private:
	FTestWorldWrapper Wrapper;
};

/** At full weight from the first frame, and held at its end. */
POSEPLANTESTS_API FPosePlanPlaySettings AtOnce();

/** Checks the journal, joined by ", ". It leaves out ticks of notify states, and events unless one is expected: notifies raise them too. */
POSEPLANTESTS_API bool TestHeard(FAutomationTestBase& Test, const FTestActor& Actor, const FString& Expected);

POSEPLANTESTS_API void CollectAllGarbage();

/** Runs the plugin's `poseplan` command, and fails the test unless it exits with 0. Returns what it printed. */
POSEPLANTESTS_API FString RunCommand(FAutomationTestBase& Test, const FString& Arguments);

#if WITH_EDITOR
/** Writes a plan, and the assets that it names, for the command. Returns the plan's file. */
POSEPLANTESTS_API FString ExportPlan(FAutomationTestBase& Test, const FString& PlanText, const FString& Folder);

/** What `poseplan cook` makes of a plan. Options may pick one clip. */
POSEPLANTESTS_API TArray<uint8> CookWithCommand(FAutomationTestBase& Test, const FString& PlanText, const FString& Options = FString());
#endif

/** An empty folder, by its full path. */
POSEPLANTESTS_API FString MakeScratchFolder(const FString& Name);
} // namespace PosePlanTests
