#pragma once

#include "Animation/AnimMontageEvaluationState.h"
#include "Animation/AnimNodeBase.h"
#include "Animation/AnimNotifyQueue.h"
#include "Animation/AnimationAsset.h"
#include "BoneContainer.h"
#include "CoreMinimal.h"

#include "AnimInstanceProxy.generated.h"

class FReferenceCollector;
class UAnimInstance;
class USkeletalMeshComponent;
class USkeleton;
struct FInertializationRequest;

/** The part of an anim instance that worker threads may touch. Epic's reference gives no access levels: they are [unconfirmed]. */
USTRUCT()
struct ENGINE_API FAnimInstanceProxy
{
	GENERATED_BODY()

public:
	// [API FAnimInstanceProxy/__ctor]
	FAnimInstanceProxy() = default;
	FAnimInstanceProxy(UAnimInstance* Instance);
	virtual ~FAnimInstanceProxy() = default;

	// [VRM4U VrmAnimInstanceCopy.cpp]
	USkeletalMeshComponent* GetSkelMeshComponent() const { return Component; }

	// [KAWAII AnimNode_KawaiiPhysics.cpp]
	FBoneContainer& GetRequiredBones();
	const FBoneContainer& GetRequiredBones() const;

	// [API FAnimInstanceProxy], a page for each
	void RegisterSlotNodeWithAnimInstance(const FName& SlotNodeName);
	void GetSlotWeight(const FName& SlotNodeName, float& out_SlotNodeWeight, float& out_SourceWeight, float& out_TotalNodeWeight) const;
	void UpdateSlotNodeWeight(const FName& SlotNodeName, float InLocalMontageWeight, float InNodeGlobalWeight);
	void SlotEvaluatePose(const FName& SlotNodeName, const FAnimationPoseData& SourceAnimationPoseData, float InSourceWeight,
		FAnimationPoseData& OutBlendedAnimationPoseData, float InBlendWeight, float InTotalNodeWeight);
	bool IsSlotNodeRelevantForNotifies(const FName& SlotNodeName) const;
	bool GetSlotInertializationRequestData(const FName& SlotName, FInertializationRequest& OutRequest);
	FRootMotionMovementParams& GetExtractedRootMotion() { return ExtractedRootMotion; }
	bool ShouldExtractRootMotion() const;
	const FGraphTraversalCounter& GetSlotNodeInitializationCounter() const { return SlotNodeInitializationCounter; }

protected:
	// [VRM4U VrmAnimInstanceCopy.h]
	virtual void Initialize(UAnimInstance* InAnimInstance);
	virtual void UpdateAnimationNode(const FAnimationUpdateContext& InContext);

	// [API FAnimInstanceProxy], a page for each
	virtual void Uninitialize(UAnimInstance* InAnimInstance);
	virtual void PreUpdate(UAnimInstance* InAnimInstance, float DeltaSeconds);
	virtual void Update(float /*DeltaSeconds*/) {}
	virtual void PreEvaluateAnimation(UAnimInstance* InAnimInstance);
	virtual void CacheBones();
	virtual bool Evaluate(FPoseContext& /*Output*/) { return false; }
	virtual void PostUpdate(UAnimInstance* InAnimInstance) const;
	virtual FAnimNode_Base* GetCustomRootNode() { return nullptr; }
	virtual void GetCustomNodes(TArray<FAnimNode_Base*>& /*OutNodes*/) {}
	virtual void AddReferencedObjects(UAnimInstance* InAnimInstance, FReferenceCollector& Collector);
	const TArray<FMontageEvaluationState>& GetMontageEvaluationData() const { return MontageEvaluationData; }
	void AddAnimNotifies(const TArray<FAnimNotifyEventReference>& NewNotifies, const float InstanceWeight);

	// [unconfirmed]
	virtual void PostEvaluate(UAnimInstance* /*InAnimInstance*/) {}

private:
	friend class UAnimInstance;

	struct FSlot
	{
		FName Name;
		float NodeGlobalWeight = 0.0f;
		bool bRelevant = false;
		bool bWasRelevant = false;
	};

	const FSlot* FindSlot(FName Name) const;
	void InitializeRootNode();
	void UpdateAnimation();
	void EvaluateAnimation(FPoseContext& Output);

	UAnimInstance* Owner = nullptr;
	USkeletalMeshComponent* Component = nullptr;
	FAnimNode_Base* RootNode = nullptr;
	TArray<FAnimNode_Base*> PreUpdateNodes;
	TArray<FAnimNode_Base*> DynamicResetNodes;
	TArray<FSlot> Slots;
	TOptional<float> InertializationSeconds;
	TArray<FMontageEvaluationState> MontageEvaluationData;
	FAnimNotifyQueue NotifyQueue;
	FRootMotionMovementParams ExtractedRootMotion;
	FGraphTraversalCounter UpdateCounter;
	FGraphTraversalCounter SlotNodeInitializationCounter;
	ERootMotionMode::Type RootMotionMode = ERootMotionMode::NoRootMotionExtraction;
	float CurrentDeltaSeconds = 0.0f;
	bool bBoneCachesInvalidated = false;
};
