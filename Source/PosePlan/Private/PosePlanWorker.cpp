#include "PosePlanWorker.h"

#include "Animation/AnimEnums.h"
#include "Animation/AnimInstance.h"
#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimSequence.h"
#include "Components/SkeletalMeshComponent.h"
#include "Misc/ScopeLock.h"
#include "PosePlanComponent.h"
#include "PosePlanConvert.h"
#include "PosePlanEngineCalls.h"
#include "PosePlanOffer.h"
#include "PosePlanOwner.h"

FPosePlanWorker::FPosePlanWorker()
	: Node(poseplan::new_node())
{
}

void FPosePlanWorker::TakeSnapshot(const FPosePlanHost& Host)
{
	const FScopeLock Guard(&Lock);
	CollectLocked();
	ChooseDriver(Host);

	// A character that the game steps takes its ground with each step.
	if (const UPosePlanComponent* Component = Driver->GetComponent(); Component == nullptr || !Component->bSteppedByGame)
	{
		TraceUnderFeet(*Host.Mesh);
	}
	TakeSnapshotLocked(*Host.Mesh, GFrameCounter, 0.0f);
	bExtractsMontageRootMotion =
		Host.AnimInstance != nullptr && Host.AnimInstance->RootMotionMode != ERootMotionMode::NoRootMotionExtraction;
}

void FPosePlanWorker::TraceUnderFeet(const USkeletalMeshComponent& Mesh)
{
	const UPosePlanCompiled* Plan = Driver->GetCompiled();
	if (Plan != nullptr && !Plan->GetNames(EPosePlanPart::GroundProbe).IsEmpty())
	{
		PosePlan::TraceUnderFeet(Mesh, Driver->GetComponent(), Plan->GetNames(EPosePlanPart::GroundProbe), Driver->GetRust().controls());
	}
}

void FPosePlanWorker::TakeSnapshotLocked(const USkeletalMeshComponent& Mesh, uint64 Tick, float StepSeconds)
{
	const UPosePlanComponent* Component = Driver->GetComponent();
	const UPosePlanCompiled* Plan = Driver->GetCompiled();
	const poseplan::OwnerNeeds Needs = Plan != nullptr ? Plan->GetRustPlan().OwnerNeeds : poseplan::OwnerNeeds{};
	poseplan::Owner Owner = PosePlan::ReadOwner(Mesh, Component, Needs, StepSeconds);
	if (Component != nullptr)
	{
		Owner.tick = Tick;
		Owner.past_ticks = Component->PastTicks;
		Owner.is_stepped_by_game = Component->bSteppedByGame;
	}
	bIsMovedByServer = Component != nullptr && Component->GetIsReplicated() && Component->GetOwnerRole() == ROLE_SimulatedProxy;

	const bool bHasChanged = Node->take_snapshot(Driver->GetRust(), Owner);
	if (bHasChanged || Compiled.Get() != Driver->GetCompiled())
	{
		Compiled.Reset(Driver->GetCompiled());
		SizeBuffers();
	}
	if (bHasChanged || HostedRevision != Driver->GetHostedRevision())
	{
		HostedClips = Driver->GetHostedClips();
		HostedRevision = Driver->GetHostedRevision();
	}
}

void FPosePlanWorker::ChooseDriver(const FPosePlanHost& Host)
{
	if (!Driver.IsValid())
	{
		FPosePlanOffer::AddBidder(*Host.Mesh, *this);
	}
	if (OffersRevision != FPosePlanOffer::GetRevision())
	{
		OffersRevision = FPosePlanOffer::GetRevision();
		Offer = FPosePlanOffer::Find(Host.Mesh);
	}
	if (Offer.IsValid() && Offer->Claim(*this, Host))
	{
		if (Driver.Get() != &Offer->GetDriver().Get())
		{
			Driver = Offer->GetDriver();
			bOwnsDriver = false;
		}
		Driver->Follow(Host.Mesh, Driver->GetComponent()->GetPlan(), true);
		return;
	}
	if (!bOwnsDriver)
	{
		Driver = MakeShared<FPosePlanDriver>(nullptr);
		bOwnsDriver = true;
	}
	Driver->Follow(Host.Mesh, Host.Plan, Host.bDefaultToStockPlan);
}

void FPosePlanWorker::SizeBuffers()
{
	const poseplan::Room Room = Node->room();
	SlotWeights.SetNumZeroed(Room.slots);
	NotifyHits.SetNumZeroed(Room.notifies);
	Requests.SetNumZeroed(Room.requests);
	NumRequests = Node->requests(PosePlan::ToMutableSlice(Requests));
}

void FPosePlanWorker::CollectReports()
{
	const FScopeLock Guard(&Lock);
	CollectLocked();
}

void FPosePlanWorker::CollectLocked()
{
	if (!Driver.IsValid())
	{
		return;
	}
	if (Node->collect(Driver->GetRust()))
	{
		Driver->ReceiveReports(Compiled.Get());
	}
	UPosePlanComponent* Component = Driver->GetComponent();
	if (Component != nullptr && Component->GetIsReplicated() && Component->GetOwnerRole() == ROLE_Authority)
	{
		WriteReplicaLocked(Component->MontageReplica);
	}
}

void FPosePlanWorker::Restart()
{
	const FScopeLock Guard(&Lock);
	Node->restart();
	SizeBuffers();
}

void FPosePlanWorker::Teleport()
{
	const FScopeLock Guard(&Lock);
	Node->teleport();
}

FPosePlanStepResult FPosePlanWorker::Update(const FPosePlanStep& Step)
{
	const FScopeLock Guard(&Lock);
	FPosePlanStepResult Result;
	if (!Compiled.IsValid())
	{
		return Result;
	}

	Montages.Reset();
	if (Step.Montages != nullptr)
	{
		Montages.Read(*Step.Montages, *Compiled, bExtractsMontageRootMotion);
		if (const float Seconds = Step.Proxy != nullptr ? PosePlan::GetInertialization(*Step.Proxy, GetSlotNames()) : 0.0f; Seconds > 0.0f)
		{
			Node->inertialize(Seconds);
		}
	}

	// A bad step or a panic needs no handling here: Rust fills every result with what should happen then.
	poseplan::Updated Updated{};
	Node->update(Step.DeltaSeconds, Montages.GetClips(), PosePlan::ToMutableSlice(SlotWeights), PosePlan::ToMutableSlice(Requests),
		PosePlan::ToMutableSlice(NotifyHits), Updated);

	if (Step.Montages != nullptr && Step.Proxy != nullptr)
	{
		const TConstArrayView<FName> Slots = GetSlotNames();
		for (int32 Slot = 0; Slot < FMath::Min(Slots.Num(), SlotWeights.Num()); ++Slot)
		{
			PosePlan::WeightSlot(*Step.Proxy, Slots[Slot], SlotWeights[Slot] * Step.BlendWeight);
		}
	}
	NumRequests = Updated.requests;
	Result.InputWeight = Updated.input_weight;

	// A simulated proxy's replicated movement has the motion in it already.
	if (Updated.has_root_motion && !bIsMovedByServer)
	{
		Result.bHasRootMotion = true;
		Result.RootMotion = PosePlan::ToTransform(Updated.root_motion);
	}
	if (Step.Proxy != nullptr)
	{
		for (int32 Index = 0; Index < Updated.notifies; ++Index)
		{
			QueueNotify(NotifyHits[Index], Step);
		}
		if (Result.bHasRootMotion)
		{
			PosePlan::AddRootMotion(*Step.Proxy, Result.RootMotion, Step.RootMotionWeight);
		}
	}
	return Result;
}

void FPosePlanWorker::QueueNotify(const poseplan::NotifyHit& Hit, const FPosePlanStep& Step)
{
	const auto Among = [&Hit](const TArray<FAnimNotifyEvent>& All) { return All.IsValidIndex(Hit.notify) ? &All[Hit.notify] : nullptr; };
	const FAnimNotifyEvent* Notify = nullptr;
	const UObject* Source = Compiled.Get();
	if (Hit.owner == poseplan::ClipOwner::Host)
	{
		const UAnimSequence* Sequence = FindHosted(Hit.index);
		Notify = Sequence != nullptr ? Among(Sequence->Notifies) : nullptr;
		Source = Sequence;
	}
	else if (Hit.owner == poseplan::ClipOwner::PlanMontage)
	{
		const FPosePlanClipLink* Link = Compiled->FindMontageLink(Hit.index);
		Notify = Link != nullptr ? Among(Link->Notifies) : nullptr;
	}
	else
	{
		Notify = Compiled->FindNotify(Hit.index, Hit.notify);
	}
	if (Notify == nullptr)
	{
		return;
	}

	// The source owns the notify's memory, and the engine keeps it alive. One at a time, since a call takes one weight.
	NotifyReferences.Emplace(Notify, Source);
	PosePlan::QueueNotifies(*Step.Proxy, NotifyReferences, Hit.weight * Step.BlendWeight);
	NotifyReferences.Reset();
}

const UAnimSequence* FPosePlanWorker::FindHosted(int32 Handle) const
{
	const FPosePlanHostedClip* Found =
		HostedClips.FindByPredicate([Handle](const FPosePlanHostedClip& Clip) { return Clip.Handle == Handle; });
	return Found != nullptr ? Found->Sequence.Get() : nullptr;
}

TConstArrayView<FName> FPosePlanWorker::GetSlotNames() const
{
	return Compiled.IsValid() ? TConstArrayView<FName>(Compiled->GetNames(EPosePlanPart::Slot)) : TConstArrayView<FName>();
}

FString FPosePlanWorker::Explain() const
{
	const FScopeLock Guard(&Lock);
	if (!Compiled.IsValid())
	{
		return TEXT("There is no plan, so the input pose passes through.");
	}
	rust::Vec<uint8> Text;
	Node->explain(Text);
	return PosePlan::ToText(Text);
}
