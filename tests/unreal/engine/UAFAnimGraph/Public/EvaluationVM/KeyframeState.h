#pragma once

#include "Animation/AnimCurveTypes.h"
#include "Animation/AttributesRuntime.h"
#include "LODPose.h"

namespace UE::UAF
{
// [API FKeyframeState]
struct FKeyframeState
{
	FLODPoseStack Pose;
	FBlendedCurve Curves;
	UE::Anim::FStackAttributeContainer Attributes;
};
} // namespace UE::UAF
