#pragma once

#include "BoneContainer.h"
#include "CoreMinimal.h"
#include "Misc/Optional.h"
#include "PosePlanRunner.h"
#include "UObject/WeakObjectPtr.h"

class UPosePlanAsset;
class USkeletalMesh;
class USkeletalMeshComponent;

namespace UE::UAF
{
struct FKeyframeState;
struct FLODPose;
} // namespace UE::UAF

/** One instance of the trait: a runner, and the map between UAF's order of bones and the runner's. */
class FPosePlanTraitState
{
public:
	/** Any thread. */
	static TSharedRef<FPosePlanTraitState> Create();

	/** A trait has no game-thread step, so the module calls this between frames, when no graph runs. */
	static void TakeSnapshots();

	void Update(const TWeakObjectPtr<const USkeletalMeshComponent>& InMesh, const UPosePlanAsset* InPlan, float DeltaSeconds);

	void Evaluate(UE::UAF::FKeyframeState& InOutKeyframe);

private:
	void MapBones(const UE::UAF::FLODPose& Pose, const USkeletalMesh& MeshAsset);

	FPosePlanRunner Runner;
	TWeakObjectPtr<const USkeletalMeshComponent> Mesh;
	TWeakObjectPtr<const UPosePlanAsset> Plan;
	TOptional<FTransform> RootMotion;

	FBoneContainer Bones;
	TArray<int32> LodIndexOfBone;
	TArray<FTransform> LodTransforms;
	TWeakObjectPtr<const USkeletalMesh> MappedMesh;
	int32 MappedLod = INDEX_NONE;
};
