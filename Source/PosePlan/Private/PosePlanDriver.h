#pragma once

#include "Animation/AnimSequence.h"
#include "CoreMinimal.h"
#include "PosePlanBridge.h"
#include "PosePlanCompiled.h"
#include "PosePlanTypes.h"
#include "UObject/StrongObjectPtr.h"
#include "UObject/WeakObjectPtr.h"

class UPosePlanAsset;
class UPosePlanComponent;
class USkeletalMesh;
class USkeletalMeshComponent;
struct FPosePlanMountedAssets;

/** A sequence that Rust knows only by its handle. */
struct FPosePlanHostedClip
{
	int32 Handle = 0;
	TStrongObjectPtr<UAnimSequence> Sequence;
};

/** A report that waits for its listeners. */
struct FPosePlanReport
{
	poseplan::ReportKind Kind = poseplan::ReportKind::Event;
	FString Name;
	FName Code;
	FString Cause;
	FName Layer;
	FPosePlanTrack Track;
};

/** The game thread's half of a character. A component has one, and so has a node that no component commands. */
class FPosePlanDriver
{
public:
	explicit FPosePlanDriver(UPosePlanComponent* InComponent);

	poseplan::Driver& GetRust();

	/** Null for a node's own driver. */
	UPosePlanComponent* GetComponent() const;

	/** Null if there is no plan. */
	UPosePlanCompiled* GetCompiled() const;

	/** Notices a new plan, a reloaded plan and a swapped mesh. Otherwise it only compares pointers. */
	void Follow(const USkeletalMeshComponent* Mesh, const UPosePlanAsset* Asset, bool bDefaultToStockPlan);

	/** Looks a part up, and refuses the call if the plan lacks it. */
	bool Find(const TCHAR* Call, EPosePlanPart Part, FName PartName, int32& OutIndex);

	/** Sets an enum parameter, or refuses the call. */
	bool SetChoice(const TCHAR* Call, FName Parameter, FName Choice);

	/** Refuses the call unless the status is Ok. Subject is what the call was about, or None. */
	bool Accept(const TCHAR* Call, FName Subject, poseplan::Status Status);

	/** Logs, and returns false. */
	bool Refuse(const TCHAR* Call, const FString& Cause);

	const FString& GetLastRefusal() const;

	/** Keeps the sequence alive until Rust releases it. */
	poseplan::Status PlayHosted(int32 Layer, const poseplan::Play& How, UAnimSequence& Sequence, uint64_t& OutTrack);

	poseplan::Status PlayLate(int32 Layer, const poseplan::Play& How, const FString& ClipId, uint64 Revision, uint64_t& OutTrack);

	const TArray<FPosePlanHostedClip>& GetHostedClips() const;

	/** Changes whenever the hosted clips do. */
	uint32 GetHostedRevision() const;

	/** Takes Rust's reports, and wakes the component if one has a listener. It runs no game code. */
	void ReceiveReports(const UPosePlanCompiled* ReportingPlan);

	TArray<FPosePlanReport> TakeReports();

private:
	void FollowMeshAsset(const USkeletalMesh* NewMeshAsset);
	void LogIfFault(const poseplan::Report& Received) const;
	FString DescribeOwner() const;

	rust::Box<poseplan::Driver> Rust;
	TWeakObjectPtr<UPosePlanComponent> Component;
	TWeakObjectPtr<const USkeletalMeshComponent> FollowedMesh;
	TWeakObjectPtr<const USkeletalMesh> MeshAsset;
	TWeakObjectPtr<const UPosePlanAsset> BrokenAsset;
	TStrongObjectPtr<UPosePlanCompiled> Compiled;
	TStrongObjectPtr<UPosePlanCompiled> Stock;
	TSharedPtr<FPosePlanMountedAssets> MountedAssets;
	TArray<FPosePlanHostedClip> HostedClips;
	TArray<FPosePlanReport> Reports;
	FString LastRefusal;
	int32 LastHandle = 0;
	uint32 HostedRevision = 0;
	bool bHasHadMesh = false;
	bool bHasSoughtStock = false;
};
