#pragma once

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "PosePlanEditorBridge.h"

class UAnimSequence;
class USkeleton;

/** Copies skeletons and sequences out of the engine. */
namespace PosePlan
{
/** Virtual bones included. */
TArray<poseplan::SkeletonBone> DescribeBones(const USkeleton& Skeleton, FPosePlanTextPool& Pool);

/** Samples nothing. The sequence must have a skeleton and a data model. */
rust::Box<poseplan::Bake> BeginClipBake(
	rust::Slice<const uint8> Asset, const UAnimSequence& Sequence, rust::Vec<poseplan::Problem>& Problems);

/** Gives the bake each frame that it asks for. */
void SampleFrames(const UAnimSequence& Sequence, poseplan::Bake& Bake);

/** The clip that an additive is a difference from, if there is one. */
UAnimSequence* GetAdditiveBase(const UAnimSequence& Sequence);
} // namespace PosePlan
#endif
