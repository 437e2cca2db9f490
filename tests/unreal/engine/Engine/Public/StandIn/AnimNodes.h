#pragma once

#include "Animation/AnimNodeBase.h"
#include "CoreMinimal.h"

#include "AnimNodes.generated.h"

class UAnimSequence;

/** Loops a sequence, or holds the reference pose, then adds curves and a float attribute on the root bone. */
USTRUCT()
struct ENGINE_API FStandInSourceNode : public FAnimNode_Base
{
	GENERATED_BODY()

	UPROPERTY()
	TObjectPtr<UAnimSequence> Sequence;

	TArray<UE::Anim::FCurveElement> Curves;
	FName AttributeName;
	float AttributeValue = 0.0f;

	float Time = 0.0f;

	virtual void Initialize_AnyThread(const FAnimationInitializeContext& Context) override;
	virtual void Update_AnyThread(const FAnimationUpdateContext& Context) override;
	virtual void Evaluate_AnyThread(FPoseContext& Output) override;
	virtual void GatherDebugData(FNodeDebugData& DebugData) override;
};

/** Plays a slot's montages over its source through the proxy's slot calls, as the engine's Slot node is documented to. */
USTRUCT()
struct ENGINE_API FStandInSlotNode : public FAnimNode_Base
{
	GENERATED_BODY()

	FPoseLink Source;
	FName SlotName;

	virtual void Initialize_AnyThread(const FAnimationInitializeContext& Context) override;
	virtual void CacheBones_AnyThread(const FAnimationCacheBonesContext& Context) override;
	virtual void Update_AnyThread(const FAnimationUpdateContext& Context) override;
	virtual void Evaluate_AnyThread(FPoseContext& Output) override;
	virtual void GatherDebugData(FNodeDebugData& DebugData) override;

private:
	FGraphTraversalCounter Registered;
	float SlotWeight = 0.0f;
	float SourceWeight = 1.0f;
	float TotalWeight = 0.0f;
};
