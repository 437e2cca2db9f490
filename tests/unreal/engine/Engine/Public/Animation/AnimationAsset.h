#pragma once

#include "Animation/AnimTypes.h"
#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "AnimationAsset.generated.h"

class USkeleton;

// [API FMontageEvaluationState]; its members are [unconfirmed]
struct FDeltaTimeRecord
{
	FDeltaTimeRecord() = default;
	explicit FDeltaTimeRecord(float InDeltaTime)
		: Delta(InDeltaTime)
	{
	}

	void Set(float InPrevious, float InDelta)
	{
		Previous = InPrevious;
		Delta = InDelta;
	}

	float Delta = 0.0f;

private:
	float Previous = 0.0f;
};

// [API FAnimExtractContext]; the defaults [ALS AlsMontageUtility.cpp]
struct FAnimExtractContext
{
	FAnimExtractContext(
		double InCurrentTime = 0.0, bool InbExtractRootMotion = false, FDeltaTimeRecord InDeltaTimeRecord = {}, bool InbLooping = false)
		: CurrentTime(InCurrentTime)
		, bExtractRootMotion(InbExtractRootMotion)
		, DeltaTimeRecord(InDeltaTimeRecord)
		, bLooping(InbLooping)
	{
	}

	double CurrentTime;
	bool bExtractRootMotion;
	FDeltaTimeRecord DeltaTimeRecord;
	bool bLooping;
	bool bIgnoreRootLock = false;
};

struct ENGINE_API FRootMotionMovementParams
{
	// [ALS AlsMontageUtility.cpp]
	void Accumulate(const FTransform& InTransform);
	const FTransform& GetRootMotionTransform() const { return RootMotionTransform; }

	// [API FRootMotionMovementParams/AccumulateWithBlend]
	void AccumulateWithBlend(const FTransform& InTransform, float InBlendWeight);

	// [unconfirmed]
	void MakeUpToFullWeight();
	void Clear() { *this = FRootMotionMovementParams(); }
	bool bHasRootMotion = false;
	float BlendWeight = 0.0f;

private:
	FTransform RootMotionTransform = FTransform::Identity;
};

UCLASS(Abstract)
class ENGINE_API UAnimationAsset : public UObject
{
	GENERATED_BODY()

public:
	// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
	USkeleton* GetSkeleton() const { return Skeleton; }
	void SetSkeleton(USkeleton* NewSkeleton) { Skeleton = NewSkeleton; }

	// [ACL ACLImpl.cpp] [ACL AnimBoneCompressionCodec_ACLBase.cpp]
	virtual float GetPlayLength() const { return 0.0f; }
	virtual bool IsValidAdditive() const { return false; }

private:
	UPROPERTY()
	TObjectPtr<USkeleton> Skeleton;
};
