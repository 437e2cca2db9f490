#include "Animation/AnimTypes.h"

#include "AlphaBlend.h"
#include "Animation/AnimationAsset.h"
#include "Curves/RichCurve.h"
#include "EngineLog.h"
#include "PoseMath.h"

DEFINE_LOG_CATEGORY(LogAnimation);

void FGraphTraversalCounter::Increment()
{
	Counter = static_cast<int16>((Counter + 1) & 0x7FFF);
}

float FAnimNotifyEvent::GetDuration() const
{
	return NotifyStateClass ? EndLink.GetTime() - GetTime() : 0.0f;
}

void FAnimNotifyEvent::SetDuration(float NewDuration)
{
	Duration = NewDuration;
	EndLink.SetTime(GetTime() + NewDuration);
}

float FAnimNotifyEvent::GetEndTriggerTime() const
{
	return GetTriggerTime() + (NotifyStateClass ? GetDuration() + EndTriggerTimeOffset : 0.0f);
}

bool FAnimNotifyEvent::operator==(const FAnimNotifyEvent& Other) const
{
	return Notify == Other.Notify && NotifyStateClass == Other.NotifyStateClass &&
		(Notify || NotifyStateClass || NotifyName == Other.NotifyName);
}

void FAlphaBlend::SetValueRange(float Begin, float Desired)
{
	BeginValue = Begin;
	DesiredValue = Desired;
	Alpha = BlendTime > 0.0f ? 0.0f : 1.0f;
}

float FAlphaBlend::Update(float InDeltaTime)
{
	const float Remaining = (1.0f - Alpha) * BlendTime;
	Alpha = InDeltaTime < Remaining ? Alpha + InDeltaTime / BlendTime : 1.0f;
	return FMath::Max(InDeltaTime - Remaining, 0.0f);
}

float FAlphaBlend::GetBlendedValue() const
{
	return FMath::Lerp(BeginValue, DesiredValue, BlendOption == EAlphaBlendOption::Linear ? Alpha : Alpha * Alpha * (3.0f - 2.0f * Alpha));
}

float FRichCurve::Eval(float InTime, float InDefaultValue) const
{
	if (Keys.IsEmpty())
	{
		return InDefaultValue;
	}
	const int32 Next = Keys.IndexOfByPredicate([InTime](const FRichCurveKey& Key) { return Key.Time > InTime; });
	if (Next <= 0)
	{
		return Next == 0 ? Keys[0].Value : Keys.Last().Value;
	}
	const FRichCurveKey& From = Keys[Next - 1];
	const FRichCurveKey& To = Keys[Next];
	const float Span = To.Time - From.Time;
	const float Alpha = From.InterpMode == RCIM_Constant ? 0.0f : (InTime - From.Time) / Span;
	if (From.InterpMode != RCIM_Cubic)
	{
		return FMath::Lerp(From.Value, To.Value, Alpha);
	}
	const float Rest = 1.0f - Alpha;
	return FMath::Lerp(From.Value, To.Value, Alpha * Alpha * (3.0f - 2.0f * Alpha)) +
		Span * Alpha * Rest * (Rest * From.LeaveTangent - Alpha * To.ArriveTangent);
}

void FRootMotionMovementParams::Accumulate(const FTransform& InTransform)
{
	RootMotionTransform = InTransform * RootMotionTransform;
	RootMotionTransform.SetScale3D(FVector(1.0));
	BlendWeight = bHasRootMotion ? BlendWeight : 1.0f;
	bHasRootMotion = true;
}

void FRootMotionMovementParams::AccumulateWithBlend(const FTransform& InTransform, float InBlendWeight)
{
	RootMotionTransform = StandIn::AddWeighted(bHasRootMotion ? RootMotionTransform : StandIn::EmptySum(), InTransform, InBlendWeight);
	RootMotionTransform.SetScale3D(FVector(1.0));
	BlendWeight += InBlendWeight;
	bHasRootMotion = true;
}

void FRootMotionMovementParams::MakeUpToFullWeight()
{
	AccumulateWithBlend(FTransform::Identity, FMath::Max(1.0f - BlendWeight, 0.0f));
	RootMotionTransform.NormalizeRotation();
}
