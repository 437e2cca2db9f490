#pragma once

#include "CoreMinimal.h"
#include "PosePlanBridge.h"

class USkeleton;
struct FBoneContainer;
struct FReferenceSkeleton;

/** Describes bones to Rust, and owns their names meanwhile. */
class FPosePlanMeshBones
{
public:
	/** Every bone, in the skeleton's order. */
	explicit FPosePlanMeshBones(const USkeleton& Skeleton);

	/** One LOD's bones, in the order of a compact pose. */
	explicit FPosePlanMeshBones(const FBoneContainer& Container);

	FPosePlanMeshBones(const FPosePlanMeshBones&) = delete;
	FPosePlanMeshBones& operator=(const FPosePlanMeshBones&) = delete;

	rust::Slice<const poseplan::MeshBone> Get() const;

private:
	/** Parents come first. */
	void Add(const FReferenceSkeleton& Source, int32 SourceIndex, const FTransform& Rest);

	/** Adds what only the skeleton asset knows: retargeting modes and virtual bones. */
	void Annotate(const USkeleton* Skeleton);

	TArray<poseplan::MeshBone> Bones;
	TArray<TArray<uint8>> Utf8Names;
	TMap<FName, int32> Indices;
};
