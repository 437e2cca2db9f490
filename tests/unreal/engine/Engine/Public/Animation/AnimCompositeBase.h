#pragma once

#include "Animation/AnimSequenceBase.h"
#include "CoreMinimal.h"

#include "AnimCompositeBase.generated.h"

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

USTRUCT()
struct ENGINE_API FAnimTrack
{
	GENERATED_BODY()

	// [ALS AlsMontageUtility.cpp]
	UPROPERTY()
	TArray<FAnimSegment> AnimSegments;

	// [API FAnimTrack/GetSegmentAtTime]
	const FAnimSegment* GetSegmentAtTime(float InTime) const;

	// [unconfirmed]
	float GetLength() const;
	bool IsAdditive() const;
	bool IsRotationOffsetAdditive() const;
	void GetAnimationPose(FAnimationPoseData& OutAnimationPoseData, const FAnimExtractContext& ExtractionContext) const;
};

// [unconfirmed]
UCLASS(Abstract)
class ENGINE_API UAnimCompositeBase : public UAnimSequenceBase
{
	GENERATED_BODY()
};
