#pragma once

#include "Animation/AnimCurveTypes.h"
#include "Animation/AnimNotifyQueue.h"
#include "Animation/AnimTypes.h"
#include "Animation/AnimationAsset.h"
#include "CoreMinimal.h"

#include "AnimSequenceBase.generated.h"

class IAnimationDataController;
class IAnimationDataModel;
struct FAnimationPoseData;

namespace StandIn
{
class FClipData;
}

UCLASS(Abstract)
class ENGINE_API UAnimSequenceBase : public UAnimationAsset
{
	GENERATED_BODY()

public:
	// [API UAnimSequenceBase]
	UAnimSequenceBase();
	virtual ~UAnimSequenceBase() override;

	UPROPERTY()
	TArray<FAnimNotifyEvent> Notifies;

	UPROPERTY()
	float RateScale = 1.0f;

	UPROPERTY()
	bool bLoop = false;

	virtual void GetAnimationPose(FAnimationPoseData& OutPoseData, const FAnimExtractContext& ExtractionContext) const;

	// [ALS AlsCharacter_Actions.cpp]
	virtual float GetPlayLength() const override;

	// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]; that a cooked sequence has none here, though a montage has, is [unconfirmed]
	virtual const FRawCurveTracks& GetCurveData() const;

	// [unconfirmed]
	virtual void GetAnimNotifiesFromDeltaPositions(
		const float& PreviousPosition, const float& CurrentPosition, FAnimNotifyContext& NotifyContext) const;
	virtual EAdditiveAnimationType GetAdditiveAnimType() const { return AAT_None; }
	virtual bool HasRootMotion() const { return false; }
	void SortNotifies();

#if WITH_EDITOR
	// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
	IAnimationDataModel* GetDataModel() const;
	IAnimationDataController& GetController();
#endif

private:
	friend class StandIn::FClipData;

	StandIn::FClipData* Data;
};
