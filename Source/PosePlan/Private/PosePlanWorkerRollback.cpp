// The part of FPosePlanWorker that reads, saves and steps its character for the game thread.

#include "Misc/ScopeLock.h"
#include "PosePlanConvert.h"
#include "PosePlanWorker.h"

namespace PosePlan
{
static void CopyBytes(const rust::Vec<uint8>& Bytes, TArray<uint8>& OutBytes)
{
	OutBytes.Reset();
	OutBytes.Append(Bytes.data(), static_cast<int32>(Bytes.size()));
}
} // namespace PosePlan

TArray<FPosePlanMontageStatus> FPosePlanWorker::GetPlaybacks() const
{
	const FScopeLock Guard(&Lock);
	TArray<FPosePlanMontageStatus> Statuses;
	for (poseplan::PlaybackInfo Info{}; Compiled.IsValid() && Node->playback(Statuses.Num(), Info);)
	{
		const TArray<FName>& Sections = Compiled->GetSections(Info.montage);
		FPosePlanMontageStatus& Status = Statuses.AddDefaulted_GetRef();
		Status.Playback.Id = static_cast<int64>(Info.playback);
		Status.Montage = Compiled->GetNames(EPosePlanPart::Montage)[Info.montage];
		Status.Slot = GetSlotNames()[Info.slot];
		Status.Section = Sections[Info.section];
		Status.NextSection = Info.next_section != INDEX_NONE ? Sections[Info.next_section] : FName();
		Status.Position = static_cast<float>(Info.position);
		Status.Rate = Info.rate;
		Status.Weight = Info.weight;
		Status.bPaused = Info.is_paused;
		Status.bBlendingOut = Info.phase != poseplan::MontagePhase::Playing;
	}
	return Statuses;
}

poseplan::RootVelocity FPosePlanWorker::GetRootVelocity() const
{
	const FScopeLock Guard(&Lock);
	return Node->root_velocity();
}

FPosePlanMontageReplica FPosePlanWorker::GetReplica()
{
	const FScopeLock Guard(&Lock);
	FPosePlanMontageReplica Replica;
	WriteReplicaLocked(Replica);
	return Replica;
}

void FPosePlanWorker::WriteReplicaLocked(FPosePlanMontageReplica& OutReplica)
{
	Node->montage_replica(ByteBuffer);
	PosePlan::CopyBytes(ByteBuffer, OutReplica.Bytes);
}

void FPosePlanWorker::CatchUp(const USkeletalMeshComponent& Mesh)
{
	const FScopeLock Guard(&Lock);
	CollectLocked();
	if (Compiled.Get() != Driver->GetCompiled() || Node->is_behind(Driver->GetRust()))
	{
		TakeSnapshotLocked(Mesh, GFrameCounter, 0.0f);
	}
}

poseplan::Status FPosePlanWorker::Save(bool bWithHistory, TArray<uint8>& OutBytes)
{
	const FScopeLock Guard(&Lock);
	const poseplan::Status Status = Node->save(bWithHistory, ByteBuffer);
	PosePlan::CopyBytes(ByteBuffer, OutBytes);
	return Status;
}

poseplan::Status FPosePlanWorker::Restore(TConstArrayView<uint8> Bytes)
{
	const FScopeLock Guard(&Lock);
	const poseplan::Status Status = Node->restore(Driver->GetRust(), PosePlan::ToSlice(Bytes));
	NumRequests = Node->requests(PosePlan::ToMutableSlice(Requests));
	return Status;
}

poseplan::Status FPosePlanWorker::Simulate(
	const USkeletalMeshComponent& Mesh, uint64 Tick, float Seconds, bool bWantsPose, TOptional<FTransform>& OutRootMotion)
{
	const FScopeLock Guard(&Lock);
	if (bWantsPose)
	{
		TraceUnderFeet(Mesh);
	}
	TakeSnapshotLocked(Mesh, Tick, Seconds);
	poseplan::Updated Updated{};
	const poseplan::Status Status = Node->step(Driver->GetRust(), Seconds, bWantsPose, Updated);
	if (Updated.has_root_motion)
	{
		OutRootMotion = PosePlan::ToTransform(Updated.root_motion);
	}
	NumRequests = Node->requests(PosePlan::ToMutableSlice(Requests));
	CollectLocked();
	return Status;
}

poseplan::Status FPosePlanWorker::GetPastBones(uint64 Tick, const TArray<int32>& Bones, TArray<FTransform>& OutTransforms)
{
	const FScopeLock Guard(&Lock);
	TArray<poseplan::Transform> Found;
	Found.SetNumZeroed(Bones.Num());
	const poseplan::Status Status = Node->bones_at(Tick, PosePlan::ToSlice(Bones), PosePlan::ToMutableSlice(Found));
	for (int32 Bone = 0; Status == poseplan::Status::Ok && Bone < Found.Num(); ++Bone)
	{
		OutTransforms.Add(PosePlan::ToTransform(Found[Bone]));
	}
	return Status;
}
