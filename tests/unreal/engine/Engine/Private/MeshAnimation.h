#pragma once

#include "Animation/AnimCurveTypes.h"
#include "BonePose.h"
#include "Components/SkeletalMeshComponent.h"
#include "StandIn/AnimBlueprint.h"
#include "StandIn/Frame.h"

#include <future>

namespace StandIn
{
/** Decides when a mesh component's instance updates and evaluates, and on which thread. */
class FMeshAnimation
{
public:
	explicit FMeshAnimation(USkeletalMeshComponent& InMesh)
		: Mesh(InMesh)
	{
	}

	static FMeshAnimation& Of(const USkeletalMeshComponent& Component) { return *Component.Animation; }

	void Initialize(bool bForceReinit);
	void SetClass(UClass* Class, TUniquePtr<FAnimGraph> Defaults);
	void Tick(float DeltaTime);
	bool ShouldTickPose(bool bFromMovement) const;
	void TickPose(float DeltaTime, bool bNeedsValidRootMotion);
	void Update(float DeltaTime, bool bNeedsValidRootMotion);
	void Refresh(bool bOnWorker);
	bool FinishWork();
	void DispatchNotifies();

	FMeshConditions Conditions;
	FBoneContainer RequiredBones;
	TArray<FTransform> BoneSpaceTransforms;
	UE::Anim::FHeapAttributeContainer Attributes;

private:
	bool OnlyTicksMontages() const;
	bool IsSkipped(int32 Rate) const;
	void ClearInstance();
	void UpdateRequiredBones();
	void StartWork(bool bEvaluate, bool bOnWorker);
	void Work();
	void PublishWork();

	USkeletalMeshComponent& Mesh;
	TUniquePtr<FAnimGraph> BlueprintDefaults;
	std::future<void> Running;
	FCompactHeapPose Pose;
	FBlendedHeapCurve Curves;
	uint64 LastPoseFrame = ~uint64(0);
	float SkippedTime = 0.0f;
	bool bRequiredBonesAreCurrent = false;
	bool bEvaluating = false;
	bool bHasNotifies = false;
};
}
