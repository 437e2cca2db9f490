#pragma once

#include "Animation/AnimSequence.h"
#include "CoreMinimal.h"
#include "PosePlanBridge.h"
#include "PosePlanCompiled.h"
#include "PosePlanMontageTypes.h"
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

	/** For an event of one of the plan's montages, that montage's name. */
	FString Cause;
	FName Layer;
	FPosePlanTrack Track;
	poseplan::EventKind Event = poseplan::EventKind::Point;
	FPosePlanPlayback Playback;
	bool bInterrupted = false;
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

	/** The same for a section of one of its montages. */
	bool FindSection(const TCHAR* Call, int32 Montage, FName Section, int32& OutIndex);

	/** Sets an enum parameter, or refuses the call. */
	bool SetChoice(const TCHAR* Call, FName Parameter, FName Choice);

	/** Refuses the call unless the status is Ok. Subject is what the call was about, or None. */
	bool Accept(const TCHAR* Call, FName Subject, poseplan::Status Status);

	/** The same for a call on a node, which keeps no cause of its own. */
	bool AcceptFromNode(const TCHAR* Call, poseplan::Status Status);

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

	/** The oldest. One at a time, so that a listener that ends play does not lose the ends behind it. */
	bool TakeReport(FPosePlanReport& OutReport);

	/** For the end of play. What is left to report is then only what must come in pairs. */
	void EndMontages();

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
	int32 NumTakenReports = 0;
	int32 LastHandle = 0;
	uint32 HostedRevision = 0;
	bool bHasHadMesh = false;
	bool bHasSoughtStock = false;
};
