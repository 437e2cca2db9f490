#include "PosePlanTestAssets.h"

#include "AlphaBlend.h"
#include "Animation/AnimMontage.h"
#include "Animation/AnimSequence.h"
#include "Animation/BlendSpace.h"
#include "Animation/BlendSpace1D.h"
#include "Animation/MirrorDataTable.h"
#include "Animation/Skeleton.h"
#include "Engine/SkeletalMesh.h"
#include "PosePlanAsset.h"
#include "PosePlanTestListeners.h"
#include "ReferenceSkeleton.h"
#include "Rendering/SkeletalMeshLODRenderData.h"
#include "Rendering/SkeletalMeshRenderData.h"
#include "UObject/Package.h"

#if WITH_EDITOR
#include "Animation/AnimData/CurveIdentifier.h"
#include "Animation/AnimData/IAnimationDataController.h"
#include "Animation/AnimData/IAnimationDataModel.h"
#include "Curves/RichCurve.h"
#include "Misc/FrameRate.h"
#endif

namespace PosePlanTests
{
static int32 AssetsMade = 0;

static void AddBones(FReferenceSkeleton& Reference, const USkeleton& Skeleton, const TArray<FTestBone>& Bones)
{
	FReferenceSkeletonModifier Modifier(Reference, &Skeleton);
	for (const FTestBone& Bone : Bones)
	{
		const int32 Parent = Bones.IndexOfByPredicate([&Bone](const FTestBone& Each) { return Each.Name == Bone.Parent; });
		Modifier.Add(FMeshBoneInfo(Bone.Name, Bone.Name.ToString(), Parent), Bone.Reference);
	}
}

static void AddLOD(USkeletalMesh& Mesh, const TArray<FTestBone>& Bones)
{
	FSkeletalMeshLODRenderData* Level = new FSkeletalMeshLODRenderData();
	Mesh.GetResourceForRendering()->LODRenderData.Add(Level);
	Mesh.AddLODInfo();
	for (const FTestBone& Bone : Bones)
	{
		Level->RequiredBones.Add(static_cast<FBoneIndexType>(Mesh.GetRefSkeleton().FindBoneIndex(Bone.Name)));
	}
	Level->ActiveBoneIndices = Level->RequiredBones;
}

static FAnimNotifyEvent& AddNotifyEvent(UAnimSequenceBase& Sequence, FName Name, float Time)
{
	FAnimNotifyEvent& Event = Sequence.Notifies.AddDefaulted_GetRef();
	Event.NotifyName = Name;
	Event.Link(&Sequence, Time);
	return Event;
}

FString NameAssets(const FString& Text, const TArray<const UObject*>& Assets)
{
	FString Named = Text;
	for (int32 Index = 0; Index < Assets.Num(); ++Index)
	{
		Named = Named.Replace(
			*FString::Printf(TEXT("$%d"), Index), *FString::Printf(TEXT("{ asset = \"%s\" }"), *Assets[Index]->GetPathName()));
	}
	return Named;
}

UPosePlanTestNotify* AddNotify(UAnimSequenceBase& Sequence, FName Name, float Time)
{
	UPosePlanTestNotify* Notify = NewObject<UPosePlanTestNotify>(&Sequence);
	Notify->Label = Name;
	AddNotifyEvent(Sequence, Name, Time).Notify = Notify;
	Sequence.SortNotifies();
	return Notify;
}

UPosePlanTestNotifyState* AddNotifyState(UAnimSequenceBase& Sequence, FName Name, float Time, float Duration)
{
	UPosePlanTestNotifyState* State = NewObject<UPosePlanTestNotifyState>(&Sequence);
	State->Label = Name;
	FAnimNotifyEvent& Event = AddNotifyEvent(Sequence, Name, Time);
	Event.NotifyStateClass = State;
	Event.EndLink.Link(&Sequence, Time + Duration);
	Event.SetDuration(Duration);
	Sequence.SortNotifies();
	return State;
}

void AddMarker(UAnimSequence& Sequence, FName Name, float Time)
{
	FAnimSyncMarker& Marker = Sequence.AuthoredSyncMarkers.AddDefaulted_GetRef();
	Marker.MarkerName = Name;
	Marker.Time = Time;
}

template <typename AssetType>
AssetType* FTestAssets::MakeAsset(const TCHAR* Kind)
{
	const FString Name = FString::Printf(TEXT("%s%d"), Kind, ++AssetsMade);
	AssetType* Asset = NewObject<AssetType>(CreatePackage(*(TEXT("/Temp/PosePlanTests/") + Name)), FName(*Name), RF_Public);
	Keep(Asset);
	return Asset;
}

USkeleton* FTestAssets::MakeSkeleton(const TArray<FTestBone>& Bones)
{
	USkeleton* Skeleton = MakeAsset<USkeleton>(TEXT("Skeleton"));
	Skeleton->MergeAllBonesToBoneTree(MakeMesh(*Skeleton, Bones));
	Skeleton->GetPackage()->SetDirtyFlag(false);
	return Skeleton;
}

USkeletalMesh* FTestAssets::MakeMesh(USkeleton& Skeleton, const TArray<FTestBone>& Bones, const TArray<FName>& DroppedByLOD)
{
	USkeletalMesh* Mesh = MakeAsset<USkeletalMesh>(TEXT("Mesh"));
	Mesh->SetSkeleton(&Skeleton);
	AddBones(Mesh->GetRefSkeleton(), Skeleton, Bones);
	Mesh->CalculateInvRefMatrices();
	Mesh->AllocateResourceForRendering();
	TArray<FTestBone> Remaining = Bones;
	AddLOD(*Mesh, Remaining);
	for (const FName& Dropped : DroppedByLOD)
	{
		Remaining = WithoutBone(Remaining, Dropped);
		AddLOD(*Mesh, Remaining);
	}
	return Mesh;
}

UAnimMontage* FTestAssets::MakeMontage(UAnimSequence& Sequence, FName Slot, float BlendSeconds, int32 Loops)
{
	UAnimMontage* Montage = UAnimMontage::CreateSlotAnimationAsDynamicMontage(&Sequence, Slot, BlendSeconds, BlendSeconds, 1.0f, Loops);
	Montage->BlendIn.SetBlendOption(EAlphaBlendOption::Linear);
	Montage->BlendOut.SetBlendOption(EAlphaBlendOption::Linear);
	Keep(Montage);
	return Montage;
}

#if WITH_EDITOR
UAnimSequence* FTestAssets::MakeSequence(USkeleton& Skeleton, const FTestKeys& Keys)
{
	UAnimSequence* Sequence = MakeAsset<UAnimSequence>(TEXT("Sequence"));
	Sequence->SetSkeleton(&Skeleton);
	Sequence->GetController().InitializeModel();
	SetKeys(*Sequence, Keys);
	Sequence->GetPackage()->SetDirtyFlag(false);
	return Sequence;
}

void FTestAssets::SetKeys(UAnimSequence& Sequence, const FTestKeys& Keys)
{
	constexpr bool bTransact = false;
	IAnimationDataController& Controller = Sequence.GetController();
	Controller.OpenBracket(FText::FromString(TEXT("Set keys")), bTransact);
	Controller.SetFrameRate(FFrameRate(FTestKeys::FramesPerSecond, 1), bTransact);
	Controller.SetNumberOfFrames(FFrameNumber(Keys.Frames), bTransact);
	for (const FTestTrack& Track : Keys.Tracks)
	{
		TArray<FVector3f> Positions;
		TArray<FQuat4f> Rotations;
		TArray<FVector3f> Scales;
		for (const FTransform& Key : Track.Keys)
		{
			Positions.Add(FVector3f(Key.GetTranslation()));
			Rotations.Add(FQuat4f(Key.GetRotation()));
			Scales.Add(FVector3f(Key.GetScale3D()));
		}
		if (!Sequence.GetDataModel()->IsValidBoneTrackName(Track.Bone))
		{
			Controller.AddBoneCurve(Track.Bone, bTransact);
		}
		Controller.SetBoneTrackKeys(Track.Bone, Positions, Rotations, Scales, bTransact);
	}
	const float Seconds = static_cast<float>(Keys.Frames) / FTestKeys::FramesPerSecond;
	for (const FTestCurve& Curve : Keys.Curves)
	{
		const FAnimationCurveIdentifier Id(Curve.Name, ERawCurveTrackTypes::RCT_Float);
		if (!Sequence.GetDataModel()->GetFloatCurves().ContainsByPredicate(
				[&Curve](const FFloatCurve& Each) { return Each.GetName() == Curve.Name; }))
		{
			Controller.AddCurve(Id);
		}
		Controller.SetCurveKeys(Id, {FRichCurveKey(0.0f, Curve.First), FRichCurveKey(Seconds, Curve.Last)}, bTransact);
	}
	Controller.NotifyPopulated();
	Controller.CloseBracket(bTransact);
}

UBlendSpace* FTestAssets::MakeBlendSpace(USkeleton& Skeleton, int32 NumAxes)
{
	UBlendSpace* Space = NumAxes == 1 ? MakeAsset<UBlendSpace1D>(TEXT("Line")) : MakeAsset<UBlendSpace>(TEXT("Plane"));
	Space->SetSkeleton(&Skeleton);
	return Space;
}

UMirrorDataTable* FTestAssets::MakeMirrorTable(USkeleton& Skeleton)
{
	UMirrorDataTable* Table = MakeAsset<UMirrorDataTable>(TEXT("Mirror"));
	Table->Skeleton = &Skeleton;
	Table->MirrorAxis = EAxis::Y;
	const FReferenceSkeleton& Bones = Skeleton.GetReferenceSkeleton();
	for (int32 Bone = 0; Bone < Bones.GetNum(); ++Bone)
	{
		const FString Name = Bones.GetBoneName(Bone).ToString();
		const FString Partner = Name.EndsWith(TEXT("_l")) ? Name.Replace(TEXT("_l"), TEXT("_r")) : Name.Replace(TEXT("_r"), TEXT("_l"));
		Table->BoneToMirrorBoneIndex.Add(FSkeletonPoseBoneIndex(Bones.FindBoneIndex(FName(*Partner))));
	}
	return Table;
}

UPosePlanAsset* FTestAssets::MakePlan(const FString& Text, const TArray<const UObject*>& Assets)
{
	UPosePlanAsset* Plan = MakeAsset<UPosePlanAsset>(TEXT("Plan"));
	Plan->SetText(NameAssets(Text, Assets));
	Plan->GetPackage()->SetDirtyFlag(false);
	return Plan;
}
#endif

void FTestAssets::Keep(UObject* Object)
{
	Kept.Emplace(Object);
}

void FTestAssets::Release(const UObject* Object)
{
	Kept.RemoveAll([Object](const TStrongObjectPtr<UObject>& Each) { return Each.Get() == Object; });
}
} // namespace PosePlanTests
