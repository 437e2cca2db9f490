#include "PosePlanOffer.h"

#include "Animation/AnimInstance.h"
#include "Components/SkeletalMeshComponent.h"
#include "PosePlanComponent.h"
#include "PosePlanDriver.h"
#include "PosePlanLog.h"
#include "PosePlanRunner.h"
#include "PosePlanWorker.h"

namespace PosePlan
{
static TMap<const USkeletalMeshComponent*, TWeakPtr<FPosePlanOffer>> GOffers;
static uint32 GOffersRevision = 1;
static TMap<const USkeletalMeshComponent*, TWeakPtr<FPosePlanWorker>> GLatestBidders;
static int32 GBiddersPruneSize = 0;

/** As opposed to a linked instance, which the mesh does not point to directly. */
static bool IsTopLevel(const UAnimInstance* Instance, const USkeletalMeshComponent& Mesh)
{
	return Instance != nullptr && (Instance == Mesh.GetAnimInstance() || Instance == Mesh.GetPostProcessInstance());
}
} // namespace PosePlan

TSharedPtr<FPosePlanOffer> FPosePlanOffer::Make(const USkeletalMeshComponent& InMesh, const TSharedRef<FPosePlanDriver>& InDriver)
{
	if (Find(&InMesh).IsValid())
	{
		return nullptr;
	}
	const TSharedPtr<FPosePlanOffer> Offer = MakeShared<FPosePlanOffer>(InMesh, InDriver);
	PosePlan::GOffers.Add(&InMesh, TWeakPtr<FPosePlanOffer>(Offer));
	++PosePlan::GOffersRevision;
	return Offer;
}

TSharedPtr<FPosePlanOffer> FPosePlanOffer::Find(const USkeletalMeshComponent* InMesh)
{
	// An address can be reused, so the offer's own weak pointer has the last word.
	TSharedPtr<FPosePlanOffer> Offer = PosePlan::GOffers.FindRef(InMesh).Pin();
	if (Offer.IsValid() && !Offer->IsStanding())
	{
		Offer.Reset();
	}
	return Offer;
}

TSharedPtr<FPosePlanWorker> FPosePlanOffer::FindWorker(const USkeletalMeshComponent& InMesh)
{
	if (const TSharedPtr<FPosePlanOffer> Offer = Find(&InMesh); Offer.IsValid() && Offer->GetHolder().IsValid())
	{
		return Offer->GetHolder();
	}
	return PosePlan::GLatestBidders.FindRef(&InMesh).Pin();
}

uint32 FPosePlanOffer::GetRevision()
{
	return PosePlan::GOffersRevision;
}

void FPosePlanOffer::AddBidder(const USkeletalMeshComponent& InMesh, FPosePlanWorker& Worker)
{
	// Nodes may die on any thread, so they cannot remove themselves.
	if (PosePlan::GLatestBidders.Num() > PosePlan::GBiddersPruneSize)
	{
		for (auto It = PosePlan::GLatestBidders.CreateIterator(); It; ++It)
		{
			if (!It.Value().IsValid())
			{
				It.RemoveCurrent();
			}
		}
		PosePlan::GBiddersPruneSize = 2 * PosePlan::GLatestBidders.Num();
	}
	PosePlan::GLatestBidders.Add(&InMesh, TWeakPtr<FPosePlanWorker>(Worker.AsShared()));
}

FPosePlanOffer::FPosePlanOffer(const USkeletalMeshComponent& InMesh, const TSharedRef<FPosePlanDriver>& InDriver)
	: Driver(InDriver)
	, Mesh(&InMesh)
	, MeshAddress(&InMesh)
{
}

void FPosePlanOffer::Withdraw()
{
	if (PosePlan::GOffers.FindRef(MeshAddress).Pin().Get() == this)
	{
		PosePlan::GOffers.Remove(MeshAddress);
	}
	Mesh.Reset();
	Holder.Reset();
}

bool FPosePlanOffer::Claim(FPosePlanWorker& Worker, const FPosePlanHost& Host)
{
	const TSharedPtr<FPosePlanWorker> Current = Holder.Pin();
	const bool bIsHolder = Current.Get() == &Worker;
	if (!IsStanding() || (Host.Plan != nullptr && Host.Plan != Driver->GetComponent()->GetPlan()))
	{
		if (bIsHolder)
		{
			Holder.Reset();
		}
		WarnIfAllDecline(Worker);
		return false;
	}
	if (bIsHolder)
	{
		return true;
	}
	if (Current.IsValid() && !HasHolderBeenReplaced(Host))
	{
		return false;
	}
	Holder = Worker.AsShared();
	HolderInstance = Host.AnimInstance;
	bHolderHadInstance = Host.AnimInstance != nullptr;
	bHolderWasTopLevel = PosePlan::IsTopLevel(Host.AnimInstance, *Host.Mesh);
	return true;
}

void FPosePlanOffer::WarnIfNoBidder()
{
	if (IsStanding() && Mesh.Get()->GetAnimInstance() != nullptr && !PosePlan::GLatestBidders.FindRef(MeshAddress).IsValid())
	{
		WarnUnheard(TEXT("PosePlan node"), TEXT("Add one to its Anim Blueprint, or set its Anim Class to PosePlanAnimInstance"));
	}
}

void FPosePlanOffer::WarnIfAllDecline(FPosePlanWorker& Declined)
{
	if (bHasWarned || Holder.IsValid() || !IsStanding())
	{
		return;
	}
	if (!FirstDeclined.IsValid())
	{
		FirstDeclined = Declined.AsShared();
	}
	// Once the same node asks again, every other node has had its turn.
	else if (FirstDeclined.Pin().Get() == &Declined)
	{
		WarnUnheard(TEXT("node that plays its PosePlan component's plan"),
			TEXT("Give the component and the node the same Plan, or clear the node's"));
	}
}

void FPosePlanOffer::WarnUnheard(const TCHAR* Lack, const TCHAR* Remedy)
{
	bHasWarned = true;
	UE_LOG(LogPosePlan, Warning, TEXT("%s has no %s, so commands will not show. %s."), *Mesh.Get()->GetPathName(), Lack, Remedy);
}

const TSharedRef<FPosePlanDriver>& FPosePlanOffer::GetDriver() const
{
	return Driver;
}

TSharedPtr<FPosePlanWorker> FPosePlanOffer::GetHolder() const
{
	return Holder.Pin();
}

bool FPosePlanOffer::IsStanding() const
{
	return Mesh.IsValid() && Driver->GetComponent() != nullptr;
}

bool FPosePlanOffer::HasHolderBeenReplaced(const FPosePlanHost& Host) const
{
	// An anim instance that the mesh has dropped keeps its nodes until the next garbage collection.
	const UAnimInstance* Instance = HolderInstance.Get();
	const bool bIsDropped =
		(bHolderHadInstance && Instance == nullptr) || (bHolderWasTopLevel && !PosePlan::IsTopLevel(Instance, *Host.Mesh));
	const bool bIsOutranked =
		Host.AnimInstance != nullptr && Host.AnimInstance != Instance && Host.AnimInstance == Host.Mesh->GetAnimInstance();
	return bIsDropped || bIsOutranked;
}
