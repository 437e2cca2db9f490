#pragma once

#include "AlphaBlend.h"
#include "Animation/AnimCompositeBase.h"
#include "CoreMinimal.h"

#include "AnimMontage.generated.h"

class UAnimInstance;
class UAnimMontage;

// [ALS AlsMontageUtility.cpp]; its name is [unconfirmed]
USTRUCT()
struct FSlotAnimationTrack
{
	GENERATED_BODY()

	UPROPERTY()
	FName SlotName = FName(TEXT("DefaultSlot"));

	UPROPERTY()
	FAnimTrack AnimTrack;
};

// [API FCompositeSection] The stand-in's own playback ignores sections.
USTRUCT()
struct FCompositeSection : public FAnimLinkableElement
{
	GENERATED_BODY()

	UPROPERTY()
	FName SectionName;

	UPROPERTY()
	FName NextSectionName;
};

// [API EMontageBlendMode]
enum class EMontageBlendMode : uint8
{
	Standard,
	Inertialization,
};

// [ALS AlsMontageUtility.cpp] One playing of a montage; its name is [unconfirmed]
struct ENGINE_API FAnimMontageInstance
{
	// [ALS AlsMontageUtility.cpp]
	TObjectPtr<UAnimMontage> Montage;
	bool IsActive() const { return Montage && !IsStopped(); }

	// [unconfirmed]
	bool IsStopped() const { return Blend.GetDesiredValue() == 0.0f; }
	float GetWeight() const { return Blend.GetBlendedValue(); }

private:
	friend class UAnimInstance;

	FAlphaBlend Blend;
	FDeltaTimeRecord DeltaTimeRecord;
	float Position = 0.0f;
	float PlayRate = 1.0f;
	bool bPlaying = true;
	bool bInterrupted = false;
};

UCLASS()
class ENGINE_API UAnimMontage : public UAnimCompositeBase
{
	GENERATED_BODY()

public:
	// [ALS AlsMontageUtility.cpp]
	UPROPERTY()
	TArray<FSlotAnimationTrack> SlotAnimTracks;

	FAlphaBlend BlendOut = FAlphaBlend(0.25f);

	// [PY]
	FAlphaBlend BlendIn = FAlphaBlend(0.25f);
	float BlendOutTriggerTime = -1.0f;
	bool bEnableAutoBlendOut = true;
	EMontageBlendMode BlendModeIn = EMontageBlendMode::Standard;
	EMontageBlendMode BlendModeOut = EMontageBlendMode::Standard;

	// [unconfirmed]
	UPROPERTY()
	TArray<FCompositeSection> CompositeSections;

	// [GLTF glTFRuntimeAsset.cpp]; that it ignores the rate and the start is [unconfirmed]
	static UAnimMontage* CreateSlotAnimationAsDynamicMontage(UAnimSequenceBase* Asset, FName SlotNodeName, float BlendInTime = 0.25f,
		float BlendOutTime = 0.25f, float InPlayRate = 1.0f, int32 LoopCount = 1, float InBlendOutTriggerTime = -1.0f,
		float InTimeToStartMontageAt = 0.0f);

	// [unconfirmed]
	bool IsValidSlot(FName InSlotName) const;
	const FAnimTrack* GetAnimationData(FName SlotName) const;
	virtual float GetPlayLength() const override;
	virtual bool HasRootMotion() const override;
};
