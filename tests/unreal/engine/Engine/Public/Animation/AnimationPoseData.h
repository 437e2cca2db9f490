#pragma once

struct FBlendedCurve;
struct FCompactPose;
struct FPoseContext;

namespace UE::Anim
{
struct FStackAttributeContainer;
}

struct ENGINE_API FAnimationPoseData
{
	// [API FAnimationPoseData]
	FAnimationPoseData(FCompactPose& InPose, FBlendedCurve& InCurve, UE::Anim::FStackAttributeContainer& InAttributes)
		: Pose(InPose)
		, Curve(InCurve)
		, Attributes(InAttributes)
	{
	}
	FAnimationPoseData(FPoseContext& InPoseContext);
	const FCompactPose& GetPose() const { return Pose; }
	FCompactPose& GetPose() { return Pose; }
	const FBlendedCurve& GetCurve() const { return Curve; }
	FBlendedCurve& GetCurve() { return Curve; }
	const UE::Anim::FStackAttributeContainer& GetAttributes() const { return Attributes; }
	UE::Anim::FStackAttributeContainer& GetAttributes() { return Attributes; }

private:
	FCompactPose& Pose;
	FBlendedCurve& Curve;
	UE::Anim::FStackAttributeContainer& Attributes;
};
