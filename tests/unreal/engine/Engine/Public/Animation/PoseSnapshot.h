#pragma once

#include "CoreMinimal.h"

// [API FPoseSnapshot]
struct FPoseSnapshot
{
	TArray<FTransform> LocalTransforms;
	TArray<FName> BoneNames;
	bool bIsValid = false;
};
