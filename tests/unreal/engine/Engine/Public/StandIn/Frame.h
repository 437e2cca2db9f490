#pragma once

#include "Animation/AttributesRuntime.h"
#include "CoreMinimal.h"

class ACharacter;
class UActorComponent;
class USkeletalMeshComponent;
class UWorld;
struct FAnimInstanceProxy;

namespace StandIn
{
/** What the engine takes from the renderer, the budget and console variables. Change it between frames. */
struct FMeshConditions
{
	/** As under -nullrhi, nothing is rendered unless a test says so. */
	bool bRendered = false;
	/** False stands for a.ParallelAnimUpdate 0: the graph updates at once, on the game thread. */
	bool bParallelUpdate = true;
	/** With bEnableUpdateRateOptimizations, one frame in this many updates, and gets the time that was skipped. */
	int32 UpdateRate = 1;
	/** With bEnableUpdateRateOptimizations, one frame in this many evaluates. */
	int32 EvaluationRate = 1;
};

ENGINE_API FMeshConditions& Conditions(USkeletalMeshComponent& Mesh);

/** Counts a frame, finishes loads and ticks the world. Graphs update and evaluate on worker threads, and have finished on return. */
ENGINE_API void TickFrame(UWorld& World, float DeltaSeconds);

/** One move from a client, as a server performs it before the frame's tick. The mesh must have bOnlyAllowAutonomousTickPose. */
ENGINE_API void ServerMove(ACharacter& Character, float DeltaSeconds);

/** One network update of a server's component to a client's, with no delay. */
ENGINE_API void Replicate(UActorComponent& From, UActorComponent& To);

ENGINE_API void SetAcceleration(ACharacter& Character, const FVector& Acceleration);

ENGINE_API FAnimInstanceProxy& ProxyOf(const USkeletalMeshComponent& Mesh);

/** The attributes of the last pose evaluated. */
ENGINE_API const UE::Anim::FHeapAttributeContainer& Attributes(USkeletalMeshComponent& Mesh);

/** The graph's lines under showdebug animation. */
ENGINE_API TArray<FString> ShowDebugAnimation(USkeletalMeshComponent& Mesh);

/** Off, a new pose holds whatever the memory held, as in the engine: for benchmarks. */
ENGINE_API void SetPoisonPoses(bool bPoison);
}
