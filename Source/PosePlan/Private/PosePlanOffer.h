#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class FPosePlanDriver;
class FPosePlanWorker;
class UAnimInstance;
class USkeletalMeshComponent;
struct FPosePlanHost;

/** A component's driver, on offer to the nodes that animate one mesh. One node holds it at a time. Game thread only. */
class FPosePlanOffer
{
public:
	/** Null if another component has made one to this mesh. It stands until it is withdrawn or its component goes. */
	static TSharedPtr<FPosePlanOffer> Make(const USkeletalMeshComponent& InMesh, const TSharedRef<FPosePlanDriver>& InDriver);

	static TSharedPtr<FPosePlanOffer> Find(const USkeletalMeshComponent* InMesh);

	/** The node that a mesh's component commands, or else the last that began to animate it. */
	static TSharedPtr<FPosePlanWorker> FindWorker(const USkeletalMeshComponent& InMesh);

	/** Changes whenever an offer is made, so that nodes need not search every frame. */
	static uint32 GetRevision();

	/** Every node calls it once, so that an offer can tell when nothing will hear its commands. */
	static void AddBidder(const USkeletalMeshComponent& InMesh, FPosePlanWorker& Worker);

	FPosePlanOffer(const USkeletalMeshComponent& InMesh, const TSharedRef<FPosePlanDriver>& InDriver);

	bool IsStanding() const;
	void Withdraw();

	/** For a mesh whose anim instance has no PosePlan node. */
	void WarnIfNoBidder();

	/** True if the worker may use the driver. The first to ask keeps it, unless the mesh's main anim instance asks later. */
	bool Claim(FPosePlanWorker& Worker, const FPosePlanHost& Host);

	const TSharedRef<FPosePlanDriver>& GetDriver() const;
	TSharedPtr<FPosePlanWorker> GetHolder() const;

private:
	bool HasHolderBeenReplaced(const FPosePlanHost& Host) const;
	void WarnIfAllDecline(FPosePlanWorker& Declined);
	void WarnUnheard(const TCHAR* Lack, const TCHAR* Remedy);

	TSharedRef<FPosePlanDriver> Driver;
	TWeakObjectPtr<const USkeletalMeshComponent> Mesh;

	/** Only a key, never followed. */
	const USkeletalMeshComponent* MeshAddress;

	TWeakPtr<FPosePlanWorker> Holder;
	TWeakObjectPtr<const UAnimInstance> HolderInstance;
	bool bHolderHadInstance = false;
	bool bHolderWasTopLevel = false;

	TWeakPtr<FPosePlanWorker> FirstDeclined;
	bool bHasWarned = false;
};
