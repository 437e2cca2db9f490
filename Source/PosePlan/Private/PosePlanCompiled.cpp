#include "PosePlanCompiled.h"

#include "Animation/AnimNotifies/AnimNotify.h"
#include "Animation/AnimNotifies/AnimNotifyState.h"
#include "Animation/AnimSequence.h"
#include "Animation/AnimSequenceBase.h"
#include "Animation/Skeleton.h"
#include "PosePlanConvert.h"
#include "PosePlanEngineCalls.h"
#include "PosePlanLog.h"
#include "PosePlanMeshBones.h"
#include "UObject/Package.h"
#include "UObject/UObjectGlobals.h"
#include "UObject/WeakObjectPtr.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanCompiled)

void FPosePlanClipLink::CopyNotifyObjectsInto(UObject& Outer)
{
	for (FAnimNotifyEvent& Event : Notifies)
	{
		if (Event.Notify != nullptr)
		{
			Event.Notify = DuplicateObject<UAnimNotify>(Event.Notify.Get(), &Outer);
		}
		if (Event.NotifyStateClass != nullptr)
		{
			Event.NotifyStateClass = DuplicateObject<UAnimNotifyState>(Event.NotifyStateClass.Get(), &Outer);
		}
	}
}

UPosePlanCompiled* UPosePlanCompiled::Create(TConstArrayView<uint8> Artifact, const TArray<FPosePlanClipLink>& Links, FString& OutError)
{
	UPosePlanCompiled* Compiled = Adopt(MakeShared<FPosePlanRustPlan>(PosePlan::GetLibrary().load(PosePlan::ToSlice(Artifact))), OutError);
	if (Compiled != nullptr)
	{
#if WITH_EDITOR
		Compiled->KeptArtifact.Append(Artifact.GetData(), Artifact.Num());
#endif
		Compiled->LinkClips(Links);
		Compiled->LinkNotifies();
		Compiled->LinkMontages();
	}
	return Compiled;
}

UPosePlanCompiled* UPosePlanCompiled::GetStock(const USkeleton& Skeleton)
{
	static TMap<TWeakObjectPtr<const USkeleton>, TWeakObjectPtr<UPosePlanCompiled>> StockPlans;
	const TWeakObjectPtr<const USkeleton> Key(&Skeleton);
	if (UPosePlanCompiled* Known = StockPlans.FindRef(Key).Get())
	{
		return Known;
	}
	for (auto It = StockPlans.CreateIterator(); It; ++It)
	{
		if (!It.Key().IsValid() || !It.Value().IsValid())
		{
			It.RemoveCurrent();
		}
	}

	const FPosePlanMeshBones Bones(Skeleton);
	FString Error;
	UPosePlanCompiled* Stock = Adopt(MakeShared<FPosePlanRustPlan>(PosePlan::GetLibrary().stock_plan(Bones.Get())), Error);
	if (Stock == nullptr)
	{
		UE_LOG(LogPosePlan, Error, TEXT("%s can have no stock plan: %s"), *Skeleton.GetPathName(), *Error);
		return nullptr;
	}
	StockPlans.Add(Key, TWeakObjectPtr<UPosePlanCompiled>(Stock));
	return Stock;
}

UPosePlanCompiled* UPosePlanCompiled::Adopt(const TSharedRef<FPosePlanRustPlan>& Loaded, FString& OutError)
{
	const poseplan::Plan& Plan = *Loaded->Plan;
	if (Plan.status() != poseplan::Status::Ok)
	{
		OutError = FString::Printf(TEXT("%s: %s"), *PosePlan::ToText(Plan.refusal_code()), *PosePlan::ToText(Plan.refusal_message()));
		return nullptr;
	}

	UPosePlanCompiled* Compiled = NewObject<UPosePlanCompiled>(GetTransientPackage());
	Compiled->RustPlan = Loaded;

	// In the order of EPosePlanPart.
	using poseplan::Part;
	constexpr Part Parts[] = {Part::Bone, Part::Curve, Part::Param, Part::Clip, Part::Mask, Part::Layer, Part::Slot, Part::PoseSnapshot,
		Part::Montage, Part::Warp, Part::GroundProbe};
	static_assert(UE_ARRAY_COUNT(Parts) == static_cast<size_t>(EPosePlanPart::Count));
	for (const Part Kind : Parts)
	{
		FNameTable& Table = Compiled->Tables.AddDefaulted_GetRef();
		for (int32 Index = 0; Index < Plan.count(Kind); ++Index)
		{
			rust::Vec<uint8> Text;
			Plan.name(Kind, Index, Text);
			const FName PartName = PosePlan::ToName(PosePlan::ToText(Text));
			Table.Names.Add(PartName);

			// The engine's names ignore case. Of two that differ only so, the first is the one that it can reach.
			if (Table.Indices.Contains(PartName) && Kind == Part::Montage)
			{
				// A montage may have the name of its clip.
				continue;
			}
			if (Table.Indices.Contains(PartName))
			{
				UE_LOG(LogPosePlan, Warning,
					TEXT("A plan has two parts of one kind named '%s', ignoring case. Only the first can be used by name."),
					*PartName.ToString());
				continue;
			}
			Table.Indices.Add(PartName, Index);
			if (Kind == Part::Curve)
			{
				Compiled->SortedCurves.Add(Index);
			}
		}
	}
	PosePlan::SortCurves(Compiled->SortedCurves, Compiled->GetNames(EPosePlanPart::Curve));
	Compiled->ReadChoices();
	Compiled->ReadSections();
	return Compiled;
}

void UPosePlanCompiled::ReadChoices()
{
	for (int32 Parameter = 0; Parameter < GetNames(EPosePlanPart::Parameter).Num(); ++Parameter)
	{
		TArray<FName>& Names = Choices.AddDefaulted_GetRef();
		rust::Vec<uint8> Text;
		while (RustPlan->Plan->choice_name(Parameter, Names.Num(), Text) == poseplan::Status::Ok)
		{
			Names.Add(PosePlan::ToName(PosePlan::ToText(Text)));
		}
	}
}

const TArray<FName>& UPosePlanCompiled::GetChoices(int32 Parameter) const
{
	return Choices[Parameter];
}

void UPosePlanCompiled::ReadSections()
{
	for (int32 Montage = 0; Montage < GetNames(EPosePlanPart::Montage).Num(); ++Montage)
	{
		TArray<FName>& Names = Sections.AddDefaulted_GetRef();
		poseplan::SectionInfo Section{};
		while (RustPlan->Plan->section(Montage, Names.Num(), Section) == poseplan::Status::Ok)
		{
			Names.Add(PosePlan::ToName(PosePlan::ToText(Section.name)));
		}
	}
}

const TArray<FName>& UPosePlanCompiled::GetSections(int32 Montage) const
{
	return Sections[Montage];
}

void UPosePlanCompiled::LinkClips(const TArray<FPosePlanClipLink>& Links)
{
	ClipLinks = Links;
	for (int32 Clip = 0; Clip < GetNames(EPosePlanPart::Clip).Num(); ++Clip)
	{
		rust::Vec<uint8> Text;
		const bool bIsVerbatim = PosePlan::GetLibrary().clip_asset(*RustPlan->Plan, Clip, Text);
		const FString Asset = PosePlan::ToText(Text);
		const int32 Link = ClipLinks.IndexOfByPredicate([&Asset](const FPosePlanClipLink& Candidate) { return Candidate.Asset == Asset; });
		LinkOfClip.Add(Link);

		FString PackageName;
		FString AssetName;
		if (bIsVerbatim && Link != INDEX_NONE && ClipLinks[Link].ObjectPath.Split(TEXT("."), &PackageName, &AssetName))
		{
			BakedClipsByPackage.FindOrAdd(PosePlan::ToName(PackageName)).Add(PosePlan::ToName(AssetName), Clip);
		}
	}
}

void UPosePlanCompiled::LinkNotifies()
{
	// A clip's range drops some of its asset's notifies, and keeps the rest in order.
	for (int32 Clip = 0; Clip < LinkOfClip.Num(); ++Clip)
	{
		TArray<int32>& Kept = NotifiesOfClip.AddDefaulted_GetRef();
		const FPosePlanClipLink* Link = FindLink(Clip);
		rust::Vec<uint8> Text;
		for (int32 Notify = 0; Link != nullptr && Notify < Link->Notifies.Num(); ++Notify)
		{
			if (PosePlan::GetLibrary().notify_name(*RustPlan->Plan, Clip, Kept.Num(), Text) &&
				Link->Notifies[Notify].NotifyName.ToString() == PosePlan::ToText(Text))
			{
				Kept.Add(Notify);
			}
		}
	}
}

const FAnimNotifyEvent* UPosePlanCompiled::FindNotify(int32 Clip, int32 Notify) const
{
	const FPosePlanClipLink* Link = FindLink(Clip);
	return Link != nullptr && NotifiesOfClip[Clip].IsValidIndex(Notify) ? &Link->Notifies[NotifiesOfClip[Clip][Notify]] : nullptr;
}

void UPosePlanCompiled::LinkMontages()
{
	for (int32 Montage = 0; Montage < GetNames(EPosePlanPart::Montage).Num(); ++Montage)
	{
		rust::Vec<uint8> Text;
		PosePlan::GetLibrary().montage_asset(*RustPlan->Plan, Montage, Text);
		const FString Asset = PosePlan::ToText(Text);
		LinkOfMontage.Add(ClipLinks.IndexOfByPredicate([&Asset](const FPosePlanClipLink& Candidate) { return Candidate.Asset == Asset; }));
	}
}

const TArray<FName>& UPosePlanCompiled::GetNames(EPosePlanPart Part) const
{
	return Tables[static_cast<int32>(Part)].Names;
}

int32 UPosePlanCompiled::Find(EPosePlanPart Part, FName PartName) const
{
	return PosePlan::FindIndex(Tables[static_cast<int32>(Part)].Indices, PartName);
}

int32 UPosePlanCompiled::FindBakedClip(const UAnimSequenceBase& Asset) const
{
	if (const TMap<FName, int32>* Clips = BakedClipsByPackage.Find(Asset.GetOuter()->GetFName()))
	{
		return PosePlan::FindIndex(*Clips, Asset.GetFName());
	}
	return INDEX_NONE;
}

const FPosePlanClipLink* UPosePlanCompiled::FindLink(int32 Clip) const
{
	return LinkOfClip.IsValidIndex(Clip) && LinkOfClip[Clip] != INDEX_NONE ? &ClipLinks[LinkOfClip[Clip]] : nullptr;
}

const FPosePlanClipLink* UPosePlanCompiled::FindMontageLink(int32 Montage) const
{
	return LinkOfMontage.IsValidIndex(Montage) && LinkOfMontage[Montage] != INDEX_NONE ? &ClipLinks[LinkOfMontage[Montage]] : nullptr;
}

bool UPosePlanCompiled::HasInputLayer() const
{
	return PosePlan::GetLibrary().has_input(*RustPlan->Plan);
}

const TArray<int32>& UPosePlanCompiled::GetSortedCurves() const
{
	return SortedCurves;
}

const FPosePlanRustPlan& UPosePlanCompiled::GetRustPlan() const
{
	return *RustPlan;
}
