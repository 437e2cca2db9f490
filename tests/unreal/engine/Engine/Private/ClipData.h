#pragma once

#include "Animation/AnimData/IAnimationDataController.h"
#include "Animation/AnimData/IAnimationDataModel.h"
#include "Animation/AnimSequenceBase.h"
#include "StandIn/AnimationAssets.h"

#include <atomic>

namespace StandIn
{
/** A clip's keys, uncompressed. In the editor it is also the clip's data model and controller. */
class FClipData final : public IAnimationDataModel, public IAnimationDataController
{
public:
	explicit FClipData(const UAnimSequenceBase& InOwner)
		: Owner(InOwner)
	{
	}

	static FClipData& Of(const UAnimSequenceBase& Asset) { return *Asset.Data; }

	const FBoneTrack* FindTrack(FName Bone) const;

	virtual bool IsValidBoneTrackName(const FName& TrackName) const override { return FindTrack(TrackName) != nullptr; }
	virtual int32 GetNumberOfKeys() const override { return Frames + 1; }
	virtual double GetPlayLength() const override { return Frames / Rate.AsDecimal(); }
	virtual const TArray<FFloatCurve>& GetFloatCurves() const override { return Curves.FloatCurves; }
	virtual FGuid GenerateGuid() const override;

	virtual void OpenBracket(const FText&, bool) override { ++OpenBrackets; }
	virtual void CloseBracket(bool) override;
	virtual void InitializeModel() override { bInitialized = true; }
	virtual void SetFrameRate(FFrameRate FrameRate, bool) override { Rate = FrameRate; }
	virtual void SetNumberOfFrames(FFrameNumber NewLengthInFrames, bool) override { Frames = NewLengthInFrames.Value; }
	virtual bool AddBoneCurve(FName BoneName, bool) override;
	virtual bool SetBoneTrackKeys(FName BoneName, const TArray<FVector3f>& PositionalKeys, const TArray<FQuat4f>& RotationalKeys,
		const TArray<FVector3f>& ScalingKeys, bool) override;
	virtual bool AddCurve(const FAnimationCurveIdentifier& CurveId, int32, bool) override;
	virtual bool SetCurveKeys(const FAnimationCurveIdentifier& CurveId, const TArray<FRichCurveKey>& CurveKeys, bool) override;
	virtual void NotifyPopulated() override { check(bInitialized); }

	FFrameRate Rate = FFrameRate(30, 1);
	int32 Frames = 1;
	TArray<FBoneTrack> Tracks;
	FRawCurveTracks Curves;
	std::atomic<int32> Samples = 0;

private:
	FFloatCurve* FindCurve(FName Name);

	const UAnimSequenceBase& Owner;
	int32 OpenBrackets = 0;
	bool bInitialized = false;
};

inline const FTransform& KeyAt(const FBoneTrack& Track, int32 Frame)
{
	return Track.Keys[FMath::Min(Frame, Track.Keys.Num() - 1)];
}
}
