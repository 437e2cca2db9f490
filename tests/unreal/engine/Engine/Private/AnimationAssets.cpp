#include "StandIn/AnimationAssets.h"

#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "ClipData.h"
#include "Engine/SkeletalMesh.h"
#include "Rendering/SkeletalMeshRenderData.h"
#include "UObject/Package.h"

namespace StandIn
{
static void AddBones(FReferenceSkeletonModifier&& Modifier, const TArray<FBone>& Bones)
{
	for (const FBone& Bone : Bones)
	{
		Modifier.Add(FMeshBoneInfo(Bone.Name, Bone.Name.ToString(), Bone.Parent), Bone.Reference);
	}
}

static void AddLevelOfDetail(USkeletalMesh& Mesh, const TArray<FBone>& Bones, const TArray<FName>& Dropped)
{
	FSkeletalMeshLODRenderData* Level = new FSkeletalMeshLODRenderData();
	Mesh.GetResourceForRendering()->LODRenderData.Add(Level);
	for (int32 Bone = 0; Bone < Bones.Num(); ++Bone)
	{
		if (Bone == 0 || (!Dropped.Contains(Bones[Bone].Name) && Level->RequiredBones.Contains(Bones[Bone].Parent)))
		{
			Level->RequiredBones.Add(static_cast<FBoneIndexType>(Bone));
		}
	}
}

USkeleton* MakeSkeleton(const TArray<FBone>& Bones, UObject* Outer, FName Name)
{
	USkeleton* Skeleton = NewObject<USkeleton>(Outer ? Outer : GetTransientPackage(), Name);
	Skeleton->MergeAllBonesToBoneTree(MakeMesh(Skeleton, Bones));
	return Skeleton;
}

USkeletalMesh* MakeMesh(USkeleton* Skeleton, const TArray<FBone>& Bones, const TArray<TArray<FName>>& DroppedByLOD)
{
	USkeletalMesh* Mesh = NewObject<USkeletalMesh>(GetTransientPackage());
	Mesh->SetSkeleton(Skeleton);
	AddBones(FReferenceSkeletonModifier(Mesh->GetRefSkeleton(), Skeleton), Bones);
	Mesh->AllocateResourceForRendering();
	AddLevelOfDetail(*Mesh, Bones, {});
	for (const TArray<FName>& Dropped : DroppedByLOD)
	{
		AddLevelOfDetail(*Mesh, Bones, Dropped);
	}
	return Mesh;
}

UAnimSequence* MakeSequence(USkeleton* Skeleton, const FClipKeys& Keys, UObject* Outer, FName Name)
{
	for (const FBoneTrack& Track : Keys.Tracks)
	{
		checkf(Track.Keys.Num() == 1 || Track.Keys.Num() == Keys.Frames + 1,
			TEXT("A track has one key, or one more than the clip has frames"));
	}
	UAnimSequence* Sequence = NewObject<UAnimSequence>(Outer ? Outer : GetTransientPackage(), Name);
	Sequence->SetSkeleton(Skeleton);
	FClipData& Data = FClipData::Of(*Sequence);
	Data.InitializeModel();
	Data.Rate = FFrameRate(Keys.FramesPerSecond, 1);
	Data.Frames = Keys.Frames;
	Data.Tracks = Keys.Tracks;
	SetCurves(*Sequence, Keys.Curves);
	return Sequence;
}

FFloatCurve MakeCurve(FName Name, const TArray<FRichCurveKey>& Keys)
{
	FFloatCurve Curve;
	Curve.SetName(Name);
	Curve.FloatCurve.Keys = Keys;
	return Curve;
}

void SetCurves(UAnimSequenceBase& Asset, const TArray<FFloatCurve>& Curves)
{
	FClipData::Of(Asset).Curves.FloatCurves = Curves;
}

int32 TimesSampled(const UAnimSequence& Sequence)
{
	return FClipData::Of(Sequence).Samples;
}
}
