// The half of UPosePlanComponent that turns names into indices and forwards commands.

#include "Animation/AnimSequence.h"
#include "Animation/PoseSnapshot.h"
#include "Components/SkeletalMeshComponent.h"
#include "PosePlanCompiled.h"
#include "PosePlanComponent.h"
#include "PosePlanConvert.h"
#include "PosePlanDriver.h"

namespace PosePlan
{
/** One call that starts a track. */
struct FPlayCall
{
	FPlayCall(FPosePlanDriver& InDriver, const TCHAR* InCall)
		: Driver(InDriver)
		, Call(InCall)
	{
	}

	/** Everything but the clip. */
	bool Resolve(FName LayerName, const FPosePlanPlaySettings& Settings)
	{
		How.weight = Settings.Weight;
		How.priority = Settings.Priority;
		How.rate = Settings.Rate;
		How.has_start = Settings.bUseStartTime;
		How.start = Settings.StartTime;
		How.fade = Settings.FadeIn;
		How.has_fade_out = Settings.bFadeOutAtEnd;
		How.fade_out = Settings.FadeOut;
		How.is_paused = Settings.bStartPaused;
		return Driver.Find(Call, EPosePlanPart::Layer, LayerName, Layer) &&
			(Settings.Mask.IsNone() || Driver.Find(Call, EPosePlanPart::Mask, Settings.Mask, How.mask));
	}

	bool ResolveClip(FName ClipName) { return Driver.Find(Call, EPosePlanPart::Clip, ClipName, How.clip); }

	FPosePlanTrack Finish(FName Subject, poseplan::Status Status) const
	{
		FPosePlanTrack Started;
		if (Driver.Accept(Call, Subject, Status))
		{
			Started.Id = static_cast<int64>(Track);
		}
		return Started;
	}

	FPosePlanDriver& Driver;
	const TCHAR* Call;
	poseplan::Play How = poseplan::default_play(INDEX_NONE);
	int32 Layer = INDEX_NONE;
	uint64_t Track = 0;
};

/** Looks a part up, and sends the command that Send makes from its index. */
template <typename SendType>
static bool SendToPart(FPosePlanDriver& Driver, const TCHAR* Call, EPosePlanPart Part, FName PartName, const SendType& Send)
{
	int32 Index = INDEX_NONE;
	return Driver.Find(Call, Part, PartName, Index) && Driver.Accept(Call, PartName, Send(Driver.GetRust(), Index));
}

template <typename SendType>
static bool SendToTrack(FPosePlanDriver& Driver, const TCHAR* Call, FPosePlanTrack Track, const SendType& Send)
{
	return Driver.Accept(Call, NAME_None, Send(Driver.GetRust().controls(), static_cast<uint64_t>(Track.Id)));
}
} // namespace PosePlan

bool UPosePlanComponent::SetFloat(FName Parameter, float Value)
{
	return PosePlan::SendToPart(Prepare(), TEXT("SetFloat"), EPosePlanPart::Parameter, Parameter,
		[&](poseplan::Driver& Rust, int32 Index) { return Rust.controls().set_float(Index, Value); });
}

bool UPosePlanComponent::SetBool(FName Parameter, bool bValue)
{
	return SetFloat(Parameter, bValue ? 1.0f : 0.0f);
}

bool UPosePlanComponent::SetInteger(FName Parameter, int32 Value)
{
	return SetFloat(Parameter, static_cast<float>(Value));
}

bool UPosePlanComponent::SetEnum(FName Parameter, FName Choice)
{
	return Prepare().SetChoice(TEXT("SetEnum"), Parameter, Choice);
}

bool UPosePlanComponent::SetVector(FName Parameter, FVector Value, EPosePlanSpace Space)
{
	return PosePlan::SendToPart(Prepare(), TEXT("SetVector"), EPosePlanPart::Parameter, Parameter,
		[&](poseplan::Driver& Rust, int32 Index) { return Rust.set_position(Index, PosePlan::ToWide(Value), PosePlan::ToSpace(Space)); });
}

bool UPosePlanComponent::SetTrajectory(const TArray<FPosePlanTrajectorySample>& Samples, EPosePlanSpace Space)
{
	FPosePlanDriver& Prepared = Prepare();
	const PosePlan::FTrajectory Converted = PosePlan::ToBridge(Samples);
	return Prepared.Accept(
		TEXT("SetTrajectory"), NAME_None, Prepared.GetRust().set_trajectory(PosePlan::ToSlice(Converted), PosePlan::ToSpace(Space)));
}

bool UPosePlanComponent::SetRotation(FName Parameter, FRotator Value, EPosePlanSpace Space)
{
	return PosePlan::SendToPart(Prepare(), TEXT("SetRotation"), EPosePlanPart::Parameter, Parameter,
		[&](poseplan::Driver& Rust, int32 Index)
	{ return Rust.set_rotation(Index, PosePlan::ToWide(Value.Quaternion()), PosePlan::ToSpace(Space)); });
}

bool UPosePlanComponent::SetTransform(FName Parameter, const FTransform& Value, EPosePlanSpace Space)
{
	const FName FirstPart = PosePlan::ToName(Parameter.ToString() + TEXT(".translation"));
	return PosePlan::SendToPart(Prepare(), TEXT("SetTransform"), EPosePlanPart::Parameter, FirstPart,
		[&](poseplan::Driver& Rust, int32 Index) { return Rust.set_transform(Index, PosePlan::ToWide(Value), PosePlan::ToSpace(Space)); });
}

bool UPosePlanComponent::LinkLayer(FName Layer, FName LinkedPlan)
{
	return Prepare().SetChoice(TEXT("LinkLayer"), Layer, LinkedPlan);
}

bool UPosePlanComponent::SavePoseSnapshot(FName Snapshot)
{
	const TCHAR* Call = TEXT("SavePoseSnapshot");
	int32 Index = INDEX_NONE;
	if (!Prepare().Find(Call, EPosePlanPart::PoseSnapshot, Snapshot, Index))
	{
		return false;
	}
	FPoseSnapshot Pose;
	if (USkeletalMeshComponent* Target = GetMesh(); IsValid(Target) && Target->GetSkeletalMeshAsset() != nullptr)
	{
		Target->SnapshotPose(Pose);
	}
	if (!Pose.bIsValid)
	{
		return Driver->Refuse(Call, TEXT("there is no mesh to take a pose from"));
	}

	TArray<TArray<uint8>> Names;
	TArray<poseplan::PosedBone> Bones;
	for (int32 Bone = 0; Bone < Pose.BoneNames.Num(); ++Bone)
	{
		Names.Add(PosePlan::ToUtf8(Pose.BoneNames[Bone].ToString()));
		Bones.Add({PosePlan::ToSlice(Names.Last()), PosePlan::ToBridge(Pose.LocalTransforms[Bone])});
	}
	return Driver->Accept(Call, Snapshot, Driver->GetRust().save_pose(Index, PosePlan::ToSlice(Bones)));
}

FPosePlanTrack UPosePlanComponent::PlayClip(FName Layer, FName Clip, const FPosePlanPlaySettings& Settings)
{
	PosePlan::FPlayCall Play(Prepare(), TEXT("PlayClip"));
	if (!Play.Resolve(Layer, Settings) || !Play.ResolveClip(Clip))
	{
		return FPosePlanTrack();
	}
	return Play.Finish(Clip, Driver->GetRust().controls().play(Play.Layer, Play.How, Play.Track));
}

FPosePlanTrack UPosePlanComponent::PlaySequence(FName Layer, UAnimSequence* Sequence, const FPosePlanPlaySettings& Settings)
{
	PosePlan::FPlayCall Play(Prepare(), TEXT("PlaySequence"));
	if (!IsValid(Sequence) || Sequence->GetSkeleton() == nullptr)
	{
		Driver->Refuse(Play.Call, FString::Printf(TEXT("%s is not a sequence with a skeleton"), *GetPathNameSafe(Sequence)));
		return FPosePlanTrack();
	}
	if (!Play.Resolve(Layer, Settings))
	{
		return FPosePlanTrack();
	}
	Play.How.clip = Driver->GetCompiled()->FindBakedClip(*Sequence);
	return Play.Finish(Sequence->GetFName(),
		Play.How.clip == INDEX_NONE ? Driver->PlayHosted(Play.Layer, Play.How, *Sequence, Play.Track)
									: Driver->GetRust().controls().play(Play.Layer, Play.How, Play.Track));
}

FPosePlanTrack UPosePlanComponent::PlayCookedClip(
	FName Layer, const FString& ClipId, int64 Revision, FName Placeholder, const FPosePlanPlaySettings& Settings)
{
	PosePlan::FPlayCall Play(Prepare(), TEXT("PlayCookedClip"));
	if (!Play.Resolve(Layer, Settings) || (!Placeholder.IsNone() && !Play.ResolveClip(Placeholder)))
	{
		return FPosePlanTrack();
	}
	return Play.Finish(Layer, Driver->PlayLate(Play.Layer, Play.How, ClipId, static_cast<uint64>(Revision), Play.Track));
}

bool UPosePlanComponent::StopTrack(FPosePlanTrack Track, float FadeSeconds)
{
	return PosePlan::SendToTrack(
		Prepare(), TEXT("StopTrack"), Track, [&](poseplan::Controls& Controls, uint64_t Id) { return Controls.stop(Id, FadeSeconds); });
}

bool UPosePlanComponent::StopLayer(FName Layer, float FadeSeconds)
{
	return PosePlan::SendToPart(Prepare(), TEXT("StopLayer"), EPosePlanPart::Layer, Layer,
		[&](poseplan::Driver& Rust, int32 Index) { return Rust.controls().stop_all(Index, FadeSeconds); });
}

bool UPosePlanComponent::SetTrackWeight(FPosePlanTrack Track, float Weight, float FadeSeconds)
{
	return PosePlan::SendToTrack(Prepare(), TEXT("SetTrackWeight"), Track,
		[&](poseplan::Controls& Controls, uint64_t Id) { return Controls.set_weight(Id, Weight, FadeSeconds); });
}

bool UPosePlanComponent::SetTrackRate(FPosePlanTrack Track, float Rate)
{
	return PosePlan::SendToTrack(
		Prepare(), TEXT("SetTrackRate"), Track, [&](poseplan::Controls& Controls, uint64_t Id) { return Controls.set_rate(Id, Rate); });
}

bool UPosePlanComponent::SetTrackPaused(FPosePlanTrack Track, bool bPaused)
{
	return PosePlan::SendToTrack(Prepare(), TEXT("SetTrackPaused"), Track,
		[&](poseplan::Controls& Controls, uint64_t Id) { return Controls.set_paused(Id, bPaused); });
}

bool UPosePlanComponent::WriteBone(FName Bone, const FPosePlanBoneWrite& Write)
{
	return PosePlan::SendToPart(Prepare(), TEXT("WriteBone"), EPosePlanPart::Bone, Bone, [&](poseplan::Driver& Rust, int32 Index)
	{
		poseplan::BoneWrite Command{};
		Command.bone = Index;
		Command.space = PosePlan::ToSpace(Write.Space);
		Command.is_added = Write.bAdd;
		Command.has_translation = Write.bWriteTranslation;
		Command.has_rotation = Write.bWriteRotation;
		Command.has_scale = Write.bWriteScale;
		Command.transform = PosePlan::ToWide(Write.Transform);
		Command.weight = Write.Weight;
		return Rust.write_bone(Command);
	});
}

bool UPosePlanComponent::SetIKTarget(FName Bone, const FPosePlanIKTarget& Goal)
{
	return PosePlan::SendToPart(Prepare(), TEXT("SetIKTarget"), EPosePlanPart::Bone, Bone, [&](poseplan::Driver& Rust, int32 Index)
	{
		poseplan::Reach Command{};
		Command.tip = Index;
		Command.space = PosePlan::ToSpace(Goal.Space);
		Command.target = PosePlan::ToWide(Goal.Location);
		Command.has_pole = Goal.bUsePole;
		Command.pole = PosePlan::ToWide(Goal.Pole);
		Command.weight = Goal.Weight;
		return Rust.reach(Command);
	});
}

bool UPosePlanComponent::ClearBone(FName Bone)
{
	return PosePlan::SendToPart(Prepare(), TEXT("ClearBone"), EPosePlanPart::Bone, Bone,
		[](poseplan::Driver& Rust, int32 Index) { return Rust.clear_bone(Index); });
}

void UPosePlanComponent::RehearsePanic()
{
	Prepare().GetRust().rehearse_panic();
}
