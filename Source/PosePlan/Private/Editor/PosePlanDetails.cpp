#include "PosePlanDetails.h"

#if WITH_EDITOR
#include "Animation/AnimSequence.h"
#include "PosePlanConvert.h"
#include "PosePlanEditorBridge.h"
#include "PosePlanMessageLog.h"
#include "Templates/Casts.h"

namespace PosePlan
{
static FPosePlanClipEntry ToEntry(const poseplan::ClipRow& Row, const TArray<FPosePlanNamedAsset>& NamedAssets)
{
	FPosePlanClipEntry Entry;
	Entry.Name = ToText(Row.name);
	Entry.NameInText = ToText(Row.listed_as);
	Entry.AssetInText = ToText(Row.asset);
	Entry.bSampledByEngine = Row.is_engine_sampled;
	if (Row.sets_loop)
	{
		Entry.Loop = Row.is_looping ? EPosePlanLoop::Loop : EPosePlanLoop::HoldAtEnd;
	}
	if (const FPosePlanNamedAsset* Named = FindNamedAsset(NamedAssets, Entry.AssetInText))
	{
		Entry.Sequence = Cast<UAnimSequence>(Named->Object.Get());
	}
	return Entry;
}

static poseplan::ClipRow ToRow(const FPosePlanClipEntry& Entry, FPosePlanTextPool& Pool)
{
	poseplan::ClipRow Row{};
	Row.listed_as = Pool.Add(Entry.NameInText);
	Row.name = Pool.Add(Entry.Name);
	Row.asset = Pool.Add(Entry.Sequence != nullptr ? Entry.Sequence->GetPathName() : Entry.AssetInText);
	Row.sets_loop = Entry.Loop != EPosePlanLoop::LikeSequence;
	Row.is_looping = Entry.Loop == EPosePlanLoop::Loop;
	Row.is_engine_sampled = Entry.bSampledByEngine;
	return Row;
}

static FPosePlanParameterEntry ToEntry(const poseplan::ParamRow& Row)
{
	FPosePlanParameterEntry Entry;
	Entry.Name = ToText(Row.name);
	switch (Row.kind)
	{
	case poseplan::ParamRowKind::Float:
		Entry.Number = Row.value[0];
		break;
	case poseplan::ParamRowKind::Vector:
		Entry.Type = EPosePlanParameterType::Vector;
		Entry.Vector = FVector(Row.value[0], Row.value[1], Row.value[2]);
		break;
	case poseplan::ParamRowKind::Rotation:
		Entry.Type = EPosePlanParameterType::Rotation;
		Entry.Rotation = FQuat(Row.value[0], Row.value[1], Row.value[2], Row.value[3]);
		break;
	case poseplan::ParamRowKind::Bool:
		Entry.Type = EPosePlanParameterType::Bool;
		Entry.bValue = Row.value[0] != 0.0f;
		break;
	case poseplan::ParamRowKind::Enum:
		Entry.Type = EPosePlanParameterType::Enum;
		Entry.Choice = ToText(Row.choice);
		Entry.Choices = ToText(Row.choices);
		break;
	case poseplan::ParamRowKind::Transform:
		Entry.Type = EPosePlanParameterType::Transform;
		Entry.Transform = ToTransform(Row.transform);
		break;
	}
	return Entry;
}

static poseplan::ParamRow ToRow(const FPosePlanParameterEntry& Entry, FPosePlanTextPool& Pool)
{
	poseplan::ParamRow Row{};
	Row.name = Pool.Add(Entry.Name);
	Row.listed_as = Row.name;
	const poseplan::Vector Vector = ToBridge(Entry.Vector);
	const poseplan::Rotation Rotation = ToBridge(Entry.Rotation);
	switch (Entry.Type)
	{
	case EPosePlanParameterType::Number:
		Row.kind = poseplan::ParamRowKind::Float;
		Row.value[0] = Entry.Number;
		break;
	case EPosePlanParameterType::Vector:
		Row.kind = poseplan::ParamRowKind::Vector;
		Row.value = {Vector.x, Vector.y, Vector.z, 0.0f};
		break;
	case EPosePlanParameterType::Rotation:
		Row.kind = poseplan::ParamRowKind::Rotation;
		Row.value = {Rotation.x, Rotation.y, Rotation.z, Rotation.w};
		break;
	case EPosePlanParameterType::Bool:
		Row.kind = poseplan::ParamRowKind::Bool;
		Row.value[0] = Entry.bValue ? 1.0f : 0.0f;
		break;
	case EPosePlanParameterType::Enum:
		Row.kind = poseplan::ParamRowKind::Enum;
		Row.choice = Pool.Add(Entry.Choice);
		break;
	case EPosePlanParameterType::Transform:
		Row.kind = poseplan::ParamRowKind::Transform;
		Row.transform = ToBridge(Entry.Transform);
		break;
	}
	return Row;
}

void ReadDetails(const FString& Text, const TArray<FPosePlanNamedAsset>& NamedAssets, TArray<FPosePlanClipEntry>& InOutClips,
	TArray<FPosePlanParameterEntry>& OutParameters)
{
	const rust::Box<poseplan::Outline> Outline = poseplan::new_outline(ToSlice(ToUtf8(Text)));

	TArray<FPosePlanClipEntry> Clips;
	for (int32 Clip = 0; Clip < Outline->clip_count(); ++Clip)
	{
		Clips.Add(ToEntry(Outline->clip(Clip), NamedAssets));
	}
	for (const FPosePlanClipEntry& Entry : InOutClips)
	{
		if (Entry.NameInText.IsEmpty() && Entry.Sequence == nullptr)
		{
			Clips.Add(Entry);
		}
	}
	InOutClips = MoveTemp(Clips);

	OutParameters.Reset();
	for (int32 Parameter = 0; Parameter < Outline->param_count(); ++Parameter)
	{
		OutParameters.Add(ToEntry(Outline->param(Parameter)));
	}
}

void WriteDetails(const TArray<FPosePlanClipEntry>& Clips, const TArray<FPosePlanParameterEntry>& Parameters, FString& InOutText)
{
	FPosePlanTextPool Pool;
	TArray<poseplan::ClipRow> ClipRows;
	for (const FPosePlanClipEntry& Entry : Clips)
	{
		ClipRows.Add(ToRow(Entry, Pool));
	}
	TArray<poseplan::ParamRow> ParameterRows;
	for (const FPosePlanParameterEntry& Entry : Parameters)
	{
		ParameterRows.Add(ToRow(Entry, Pool));
	}

	rust::Vec<uint8> Edited;
	rust::Vec<poseplan::Problem> Problems;
	if (poseplan::edit_plan(Pool.Add(InOutText), ToSlice(ClipRows), ToSlice(ParameterRows), Edited, Problems) == poseplan::Status::Ok)
	{
		InOutText = ToText(Edited);
	}
	ReportProblems(ToProblems(Problems));
}
} // namespace PosePlan
#endif
