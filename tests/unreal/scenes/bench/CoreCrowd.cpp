// The plugin exports no bridge type, so the benchmark links its own copy of the same archive.

#include "CoreCrowd.h"

#include "HAL/UnrealMemory.h"

THIRD_PARTY_INCLUDES_START
#include "cxx.cc"
#include "poseplan.cc"
THIRD_PARTY_INCLUDES_END

extern "C" void* poseplan_host_allocate(size_t Size, size_t Alignment)
{
	return FMemory::Malloc(Size, static_cast<uint32>(Alignment));
}

extern "C" void* poseplan_host_reallocate(void* Memory, size_t Size, size_t Alignment)
{
	return FMemory::Realloc(Memory, Size, static_cast<uint32>(Alignment));
}

extern "C" void poseplan_host_free(void* Memory)
{
	FMemory::Free(Memory);
}

namespace PosePlanTests
{
struct FCoreCrowd::FState
{
	struct FMember
	{
		rust::Box<poseplan::Controls> Controls;
		rust::Box<poseplan::Snapshot> Snapshot;
		rust::Box<poseplan::Character> Character;
	};

	explicit FState(const TArray<uint8>& Artifact)
		: Plan(poseplan::load_plan({Artifact.GetData(), static_cast<size_t>(Artifact.Num())}))
	{
	}

	rust::Box<poseplan::Plan> Plan;
	rust::Box<poseplan::Workspace> Workspace = poseplan::new_workspace();
	TArray<FMember> Members;
};

static void RequireOk(poseplan::Status Status)
{
	verify(Status == poseplan::Status::Ok);
}

FCoreCrowd::FCoreCrowd(const TArray<uint8>& Artifact, int32 Characters)
	: State(MakePimpl<FState>(Artifact))
{
	RequireOk(State->Plan->status());
	for (int32 Index = 0; Index < Characters; ++Index)
	{
		rust::Box<poseplan::Controls> Controls = State->Plan->new_controls();
		rust::Box<poseplan::Snapshot> Snapshot = Controls->new_snapshot();
		State->Members.Add({MoveTemp(Controls), MoveTemp(Snapshot), State->Plan->new_character()});
	}
}

TArray<FTestBone> FCoreCrowd::GetBones() const
{
	TArray<FTestBone> Bones;
	for (int32 Index = 0; Index < State->Plan->count(poseplan::Part::Bone); ++Index)
	{
		poseplan::BoneInfo Info{};
		RequireOk(State->Plan->bone(Index, Info));
		const auto& [Move, Turn, Scale] = Info.rest;
		Bones.Add({FName(*FString::Printf(TEXT("bone%d"), Index)), Info.parent < 0 ? FName() : Bones[Info.parent].Name,
			FTransform(FQuat(Turn.x, Turn.y, Turn.z, Turn.w), FVector(Move.x, Move.y, Move.z), FVector(Scale.x, Scale.y, Scale.z))});
	}
	return Bones;
}

void FCoreCrowd::SetSwing(float Value)
{
	const uint8 Name[] = {'s', 'w', 'i', 'n', 'g'};
	int32 Swing = INDEX_NONE;
	RequireOk(State->Plan->find(poseplan::Part::Param, {Name, sizeof(Name)}, Swing));
	for (FState::FMember& Member : State->Members)
	{
		RequireOk(Member.Controls->set_float(Swing, Value));
		RequireOk(Member.Controls->take_snapshot(*Member.Snapshot));
	}
}

void FCoreCrowd::UpdateAndEvaluate(int32 Character, float DeltaSeconds)
{
	FState::FMember& Member = State->Members[Character];
	RequireOk(Member.Character->update(*Member.Snapshot, DeltaSeconds));
	RequireOk(Member.Character->evaluate_unread(*State->Workspace));
}
} // namespace PosePlanTests
