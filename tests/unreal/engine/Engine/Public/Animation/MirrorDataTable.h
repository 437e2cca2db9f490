#pragma once

#include "BoneIndices.h"
#include "Containers/EnumAsByte.h"
#include "CoreMinimal.h"
#include "CustomBoneIndexArray.h"
#include "Engine/DataTable.h"
#include "Math/Axis.h"

#include "MirrorDataTable.generated.h"

class USkeleton;

// [API UMirrorDataTable]
UCLASS()
class ENGINE_API UMirrorDataTable : public UDataTable
{
	GENERATED_BODY()

public:
	TEnumAsByte<EAxis::Type> MirrorAxis = EAxis::X;
	TCustomBoneIndexArray<FSkeletonPoseBoneIndex, FSkeletonPoseBoneIndex> BoneToMirrorBoneIndex;
	TMap<FName, FName> CurveToMirrorCurveMap;
	TMap<FName, FName> SyncToMirrorSyncMap;
	TMap<FName, FName> AnimNotifyToMirrorAnimNotifyMap;

	UPROPERTY()
	TObjectPtr<USkeleton> Skeleton;
};
