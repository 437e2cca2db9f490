#pragma once

#include "Animation/AnimationAsset.h"
#include "CoreMinimal.h"

#include "BlendSpace.generated.h"

class UAnimSequence;

// [API FInterpolationParameter]
struct FInterpolationParameter
{
	float InterpolationTime = 0.0f;
};

// [API FBlendParameter]; the defaults are [unconfirmed]
struct FBlendParameter
{
	float Min = 0.0f;
	float Max = 100.0f;
	bool bWrapInput = false;
};

// [API FBlendSample]
USTRUCT()
struct FBlendSample
{
	GENERATED_BODY()

	UPROPERTY()
	TObjectPtr<UAnimSequence> Animation;

	FVector SampleValue = FVector::ZeroVector;
	float RateScale = 1.0f;
};

// [API UBlendSpace]
UCLASS()
class ENGINE_API UBlendSpace : public UAnimationAsset
{
	GENERATED_BODY()

public:
	// [API UBlendSpace/GetBlendParameter]
	const FBlendParameter& GetBlendParameter(const int32 Index) const { return BlendParameters[Index]; }

	// [API UBlendSpace/AddSample]
	int32 AddSample(UAnimSequence* AnimationSequence, const FVector& SampleValue);

	// [unconfirmed]
	const TArray<FBlendSample>& GetBlendSamples() const { return SampleData; }
	FInterpolationParameter InterpolationParam[3];

private:
	UPROPERTY()
	TArray<FBlendSample> SampleData;

	FBlendParameter BlendParameters[3];
};
