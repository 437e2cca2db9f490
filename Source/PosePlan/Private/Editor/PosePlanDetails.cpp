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
	if (Row.kind == poseplan::ParamKind::Vector)
	{
		Entry.Type = EPosePlanParameterType::Vector;
		Entry.Vector = FVector(Row.value[0], Row.value[1], Row.value[2]);
	}
	else if (Row.kind == poseplan::ParamKind::Rotation)
	{
		Entry.Type = EPosePlanParameterType::Rotation;
		Entry.Rotation = FQuat(Row.value[0], Row.value[1], Row.value[2], Row.value[3]);
	}
	else
	{
		Entry.Number = Row.value[0];
	}
	return Entry;
}

static poseplan::ParamRow ToRow(const FPosePlanParameterEntry& Entry, FPosePlanTextPool& Pool)
{
	poseplan::ParamRow Row{};
	Row.name = Pool.Add(Entry.Name);
	Row.listed_as = Row.name;
	if (Entry.Type == EPosePlanParameterType::Vector)
	{
		const poseplan::Vector Vector = ToBridge(Entry.Vector);
		Row.kind = poseplan::ParamKind::Vector;
		Row.value = {Vector.x, Vector.y, Vector.z, 0.0f};
	}
	else if (Entry.Type == EPosePlanParameterType::Rotation)
	{
		const poseplan::Rotation Rotation = ToBridge(Entry.Rotation);
		Row.kind = poseplan::ParamKind::Rotation;
		Row.value = {Rotation.x, Rotation.y, Rotation.z, Rotation.w};
	}
	else
	{
		Row.kind = poseplan::ParamKind::Float;
		Row.value = {Entry.Number, 0.0f, 0.0f, 0.0f};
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
