// The half of FPosePlanDriver that takes what Rust has to say.

#include "PosePlanComponent.h"
#include "PosePlanConvert.h"
#include "PosePlanDriver.h"
#include "PosePlanLog.h"
#include "PosePlanStats.h"

namespace PosePlan
{
static bool IsListeningToEvent(const UPosePlanComponent& Component, const poseplan::Report& Received)
{
	switch (Received.event)
	{
	case poseplan::EventKind::Point:
		return Component.OnEvent.IsBound() || (Received.playback != 0 && Component.OnMontageEvent.IsBound());
	case poseplan::EventKind::BlendingOut:
		return Component.OnMontageBlendingOut.IsBound();
	case poseplan::EventKind::Ended:
		return Component.OnMontageEnded.IsBound();
	default:
		return Component.OnMontageEvent.IsBound();
	}
}

static bool IsListening(const UPosePlanComponent& Component, const poseplan::Report& Received)
{
	switch (Received.kind)
	{
	case poseplan::ReportKind::Event:
		return IsListeningToEvent(Component, Received);
	case poseplan::ReportKind::Diagnostic:
		return Component.OnDiagnostic.IsBound();
	case poseplan::ReportKind::BindFailed:
		return Component.OnBindFailed.IsBound();
	case poseplan::ReportKind::FirstPose:
		return Component.OnFirstPose.IsBound();
	default:
		return false;
	}
}

static FPosePlanReport ToReport(const poseplan::Report& Received, const UPosePlanCompiled* Plan)
{
	FPosePlanReport Report;
	Report.Kind = Received.kind;
	Report.Name = ToText(Received.name);
	Report.Code = ToName(ToText(Received.code));
	Report.Cause = ToText(Received.text);
	Report.Track.Id = static_cast<int64>(Received.track);
	Report.Event = Received.event;
	Report.Playback.Id = static_cast<int64>(Received.playback);
	Report.bInterrupted = Received.was_interrupted;
	if (Plan != nullptr && Plan->GetNames(EPosePlanPart::Layer).IsValidIndex(Received.layer))
	{
		Report.Layer = Plan->GetNames(EPosePlanPart::Layer)[Received.layer];
	}
	return Report;
}
} // namespace PosePlan

void FPosePlanDriver::ReceiveReports(const UPosePlanCompiled* ReportingPlan)
{
	POSEPLAN_TIME_SCOPE(Reports);

	UPosePlanComponent* Listener = Component.Get();
	poseplan::Report Received{};
	while (Rust->next_report(Received))
	{
		LogIfFault(Received);
		if (Received.kind == poseplan::ReportKind::Released)
		{
			HostedClips.RemoveAll([&Received](const FPosePlanHostedClip& Clip) { return Clip.Handle == Received.handle; });
			++HostedRevision;
		}
		else if (Listener != nullptr && PosePlan::IsListening(*Listener, Received))
		{
			Reports.Add(PosePlan::ToReport(Received, ReportingPlan));
			Listener->SetComponentTickEnabled(true);
		}
	}
}

void FPosePlanDriver::LogIfFault(const poseplan::Report& Received) const
{
	using PosePlan::ToText;
	if (Received.kind == poseplan::ReportKind::Diagnostic)
	{
		UE_LOG(LogPosePlan, Warning, TEXT("%s: %s: %s"), *DescribeOwner(), *ToText(Received.name), *ToText(Received.text));
	}

	// A clip goes stale when the game stops its track or swaps the mesh, which is no fault.
	if (Received.kind == poseplan::ReportKind::BindFailed && ToText(Received.code) != TEXT("Stale"))
	{
		UE_LOG(LogPosePlan, Warning, TEXT("%s: the cooked clip '%s' will not play: %s: %s"), *DescribeOwner(), *ToText(Received.name),
			*ToText(Received.code), *ToText(Received.text));
	}
}

bool FPosePlanDriver::TakeReport(FPosePlanReport& OutReport)
{
	if (NumTakenReports == Reports.Num())
	{
		Reports.Reset();
		NumTakenReports = 0;
		return false;
	}
	OutReport = MoveTemp(Reports[NumTakenReports++]);
	return true;
}

void FPosePlanDriver::EndMontages()
{
	Rust->end_montages();
	ReceiveReports(Compiled.Get());

	TArray<FPosePlanReport> Paired;
	for (FPosePlanReport Report; TakeReport(Report);)
	{
		if (Report.Event != poseplan::EventKind::Point && Report.Event != poseplan::EventKind::Branch)
		{
			Paired.Add(Report);
		}
	}
	Reports = MoveTemp(Paired);
}
