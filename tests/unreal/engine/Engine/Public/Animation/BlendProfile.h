#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "BlendProfile.generated.h"

class USkeleton;

// [API EBlendProfileMode]
enum class EBlendProfileMode : uint8
{
	TimeFactor,
	WeightFactor,
	BlendMask,
};

// [API UBlendProfile]
UCLASS()
class ENGINE_API UBlendProfile : public UObject
{
	GENERATED_BODY()

public:
	// [API UBlendProfile]; that a mask's default is 0 is [unconfirmed]
	float GetBoneBlendScale(const FName& InBoneName) const;

	// [ALS AlsSkeletonUtility.cpp]
	void SetBoneBlendScale(int32 InBoneIdx, float InScale, bool bRecurse = false, bool bCreate = false);

	// [API UBlendProfile]
	EBlendProfileMode Mode = EBlendProfileMode::WeightFactor;

	UPROPERTY()
	TObjectPtr<USkeleton> OwningSkeleton;

private:
	TMap<FName, float> Scales;
};
