#pragma once

#include "BoneIndices.h"
#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class USkeletalMesh;

namespace UE::UAF
{
// [API TReferencePose], of which this is an instance
struct FReferencePose
{
	TMap<FName, FBoneIndexType> BoneNameToLODBoneIndexMap;

	// [API TReferencePose] for 5.3; [unconfirmed] for 5.7
	TWeakObjectPtr<const USkeletalMesh> SkeletalMesh;
};
} // namespace UE::UAF
