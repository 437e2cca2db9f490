#pragma once

#include "Animation/AnimSequence.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "PosePlanTestWorld.h"
#include "StandIn/AnimationAssets.h"

namespace PosePlanTests
{
/** A sequence in any build. A real game would have it from its cook. */
inline UAnimSequence& MakeSequenceAnywhere(FTestWorld& Stage, const FTestKeys& Keys)
{
	const float Seconds = static_cast<float>(Keys.Frames) / FTestKeys::FramesPerSecond;
	StandIn::FClipKeys Clip;
	Clip.FramesPerSecond = FTestKeys::FramesPerSecond;
	Clip.Frames = Keys.Frames;
	for (const FTestTrack& Track : Keys.Tracks)
	{
		Clip.Tracks.Add({Track.Bone, Track.Keys});
	}
	for (const FTestCurve& Curve : Keys.Curves)
	{
		Clip.Curves.Add(StandIn::MakeCurve(Curve.Name, {FRichCurveKey(0.0f, Curve.First), FRichCurveKey(Seconds, Curve.Last)}));
	}
	UAnimSequence* Sequence = StandIn::MakeSequence(&Stage.Skeleton, Clip);
	Stage.Keep(Sequence);
	return *Sequence;
}

/** Puts a cooked clip where the plugin's own loader looks. */
inline void InstallClip(const FString& Id, const TArray<uint8>& Bytes)
{
	verify(FFileHelper::SaveArrayToFile(Bytes, *(FPaths::ProjectContentDir() / TEXT("PosePlanClips") / Id + TEXT(".cooked"))));
}
} // namespace PosePlanTests
