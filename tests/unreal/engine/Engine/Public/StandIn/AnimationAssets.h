#pragma once

#include "Animation/AnimCurveTypes.h"
#include "CoreMinimal.h"

class UAnimSequence;
class UAnimSequenceBase;
class USkeletalMesh;
class USkeleton;

/** Makes assets in any build. A real game gets them from its cook, which the stand-in lacks. */
namespace StandIn
{
struct FBone
{
	FName Name;
	int32 Parent = INDEX_NONE;
	FTransform Reference = FTransform::Identity;
};

struct FBoneTrack
{
	FName Bone;
	/** One key, or one for each frame and one more. */
	TArray<FTransform> Keys;
};

struct FClipKeys
{
	int32 FramesPerSecond = 30;
	int32 Frames = 1;
	TArray<FBoneTrack> Tracks;
	TArray<FFloatCurve> Curves;
};

ENGINE_API USkeleton* MakeSkeleton(const TArray<FBone>& Bones, UObject* Outer = nullptr, FName Name = NAME_None);

/** The mesh may have its own proportions, bones and bone order. Each entry of DroppedByLOD adds a level without those bones and their
 * children. */
ENGINE_API USkeletalMesh* MakeMesh(USkeleton* Skeleton, const TArray<FBone>& Bones, const TArray<TArray<FName>>& DroppedByLOD = {});

ENGINE_API UAnimSequence* MakeSequence(USkeleton* Skeleton, const FClipKeys& Keys, UObject* Outer = nullptr, FName Name = NAME_None);
ENGINE_API FFloatCurve MakeCurve(FName Name, const TArray<FRichCurveKey>& Keys);

/** Gives a montage curves of its own. */
ENGINE_API void SetCurves(UAnimSequenceBase& Asset, const TArray<FFloatCurve>& Curves);

/** How often GetAnimationPose has been called on it. */
ENGINE_API int32 TimesSampled(const UAnimSequence& Sequence);
}
