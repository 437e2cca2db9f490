#pragma once

#include "Animation/AnimSequenceBase.h"
#include "CoreMinimal.h"

#include "AnimCompositeBase.generated.h"

// [API FAnimSegment]
USTRUCT()
struct ENGINE_API FAnimSegment
{
	GENERATED_BODY()

	// [ALS AlsMontageUtility.cpp]
	const TObjectPtr<UAnimSequenceBase>& GetAnimReference() const { return AnimReference; }
	float GetEndPos() const { return StartPos + GetLength(); }

	// [API FAnimSegment/ConvertTrackPosToAnimPos]
	float ConvertTrackPosToAnimPos(const float& TrackPosition) const;

	// [PY]
	float StartPos = 0.0f;
	float AnimStartTime = 0.0f;
	float AnimEndTime = 0.0f;
	float AnimPlayRate = 1.0f;
	int32 LoopingCount = 1;

	// [unconfirmed]
	void SetAnimReference(UAnimSequenceBase* InAnimReference, bool bInitialize = false);
	float GetValidPlayRate() const;
	float GetLength() const;

protected:
	UPROPERTY()
	TObjectPtr<UAnimSequenceBase> AnimReference;
};

// [API FAnimTrack]
USTRUCT()
struct ENGINE_API FAnimTrack
{
	GENERATED_BODY()

	// [ALS AlsMontageUtility.cpp]
	UPROPERTY()
	TArray<FAnimSegment> AnimSegments;

	// [API FAnimTrack], a page for each
	const FAnimSegment* GetSegmentAtTime(float InTime) const;
	float GetLength() const;
	bool IsAdditive() const;

	// [unconfirmed]
	bool IsRotationOffsetAdditive() const;
	void GetAnimationPose(FAnimationPoseData& OutAnimationPoseData, const FAnimExtractContext& ExtractionContext) const;
};

// [API UAnimComposite]
UCLASS(Abstract)
class ENGINE_API UAnimCompositeBase : public UAnimSequenceBase
{
	GENERATED_BODY()
};
