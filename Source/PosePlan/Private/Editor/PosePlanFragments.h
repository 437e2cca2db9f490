#pragma once

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "PosePlanEditorBridge.h"

class UAnimMontage;
class UBlendSpace;
class UMirrorDataTable;
class USkeleton;

/** Copies blend spaces, montages, mirror tables and blend profiles out of the engine. Asset is the name that the plan gives. */
namespace PosePlan
{
void AddBlendSpace(poseplan::Build& Build, rust::Slice<const uint8> Asset, const UBlendSpace& Space);
void AddMontage(poseplan::Build& Build, rust::Slice<const uint8> Asset, const UAnimMontage& Montage);
void AddMirrorTable(poseplan::Build& Build, rust::Slice<const uint8> Asset, const UMirrorDataTable& Table);

/** An asset with no skeleton has no profiles. */
void AddBlendProfiles(poseplan::Build& Build, rust::Slice<const uint8> Asset, const USkeleton* Skeleton);
} // namespace PosePlan
#endif
