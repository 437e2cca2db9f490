#include "Animation/AnimSequenceBase.h"

#include "Animation/AnimSequence.h"
#include "Animation/AnimationPoseData.h"
#include "BonePose.h"
#include "ClipData.h"

UAnimSequenceBase::UAnimSequenceBase()
	: Data(new StandIn::FClipData(*this))
{
}

UAnimSequenceBase::~UAnimSequenceBase()
{
	delete Data;
}

void UAnimSequenceBase::GetAnimationPose(FAnimationPoseData&, const FAnimExtractContext&) const
{
	checkf(false, TEXT("A montage has no pose of its own: sample one of its tracks"));
}

float UAnimSequenceBase::GetPlayLength() const
{
	return static_cast<float>(Data->GetPlayLength());
}

const FRawCurveTracks& UAnimSequenceBase::GetCurveData() const
{
	static const FRawCurveTracks Stripped;
	return !WITH_EDITOR && IsA<UAnimSequence>() ? Stripped : Data->Curves;
}

void UAnimSequenceBase::GetAnimNotifiesFromDeltaPositions(
	const float& PreviousPosition, const float& CurrentPosition, FAnimNotifyContext& NotifyContext) const
{
	for (const FAnimNotifyEvent& Event : Notifies)
	{
		const float Start = Event.GetTriggerTime();
		const float End = Event.GetEndTriggerTime();
		if (CurrentPosition < PreviousPosition ? Start < PreviousPosition && End >= CurrentPosition
											   : Start <= CurrentPosition && End > PreviousPosition)
		{
			NotifyContext.ActiveNotifies.Emplace(&Event, this);
		}
	}
}

void UAnimSequenceBase::SortNotifies()
{
	Notifies.StableSort([](const FAnimNotifyEvent& A, const FAnimNotifyEvent& B) { return A.GetTriggerTime() < B.GetTriggerTime(); });
}

#if WITH_EDITOR
IAnimationDataModel* UAnimSequenceBase::GetDataModel() const
{
	return Data;
}

IAnimationDataController& UAnimSequenceBase::GetController()
{
	check(IsInGameThread());
	return *Data;
}
#endif
