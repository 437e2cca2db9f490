#pragma once

#include "CoreMinimal.h"

class UAnimSequence;
class UAnimSequenceBase;
struct FAnimTrack;
struct FBlendedCurve;
struct FBoneContainer;

namespace StandIn
{
/** In the component's space as it stood at From. */
FTransform RootMotionBetween(const UAnimSequence& Sequence, double From, double To);

void SampleCurves(const UAnimSequenceBase& Asset, double Time, const FBoneContainer& Bones, FBlendedCurve& OutCurves);

/** Visits each stretch of a clip that the track plays from one position to another, in order, with times in the clip. */
void ForEachClipRange(const FAnimTrack& Track, float From, float To, TFunctionRef<void(const UAnimSequenceBase&, float, float)> Visit);
}
