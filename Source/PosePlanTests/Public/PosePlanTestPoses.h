#pragma once

#include "BoneContainer.h"
#include "CoreMinimal.h"

class FAutomationTestBase;
class UAnimSequence;
class USkeletalMesh;
class USkeletalMeshComponent;
struct FAnimationPoseData;

namespace PosePlanTests
{
/** Parent-relative bones and curves, by name. */
struct FTestPose
{
	TMap<FName, FTransform> Bones;
	TMap<FName, float> Curves;
};

/** In centimetres. A pose from a wrong bone, frame or mesh is off by ten times as much or more. */
inline constexpr float PositionTolerance = 0.01f;

/** Every bone of the mesh, virtual ones too. Sequences are read through it from their source keys. */
POSEPLANTESTS_API FBoneContainer AllBonesOf(USkeletalMesh& Mesh);

POSEPLANTESTS_API FTestPose ReadPose(const FAnimationPoseData& Data);

/** Gives Fill a pose of those bones, reset to the reference pose, and reads it afterwards. */
POSEPLANTESTS_API FTestPose MakePose(const FBoneContainer& Bones, TFunctionRef<void(FAnimationPoseData&)> Fill);

POSEPLANTESTS_API FTestPose ReferencePose(USkeletalMesh& Mesh);

/** What the engine makes of a sequence on that mesh. An additive gives its difference. */
POSEPLANTESTS_API FTestPose EnginePose(const UAnimSequence& Sequence, USkeletalMesh& Mesh, double Time, bool bLockRoot = false);

/** The bones as last evaluated. TestShows reads curves as well. */
POSEPLANTESTS_API FTestPose ShownPose(USkeletalMeshComponent& Mesh);

/** Without its curves. */
POSEPLANTESTS_API FTestPose BonesOf(FTestPose Pose);

/** A curve that one side lacks counts as 0 there. */
POSEPLANTESTS_API FTestPose Blended(const FTestPose& From, const FTestPose& To, float Alpha);

/** Base, with one bone and all below it from Over. Curves come from Over where it has them. */
POSEPLANTESTS_API FTestPose Layered(const FTestPose& Base, const FTestPose& Over, const USkeletalMesh& Mesh, FName FirstBone);

/** Applies the engine's form of a difference. In mesh space, rotations are those of component space. */
POSEPLANTESTS_API FTestPose WithAdditive(
	const FTestPose& Base, const FTestPose& Difference, float Weight, const USkeletalMesh& Mesh, bool bMeshSpace);

POSEPLANTESTS_API FTransform InComponentSpace(const FTestPose& Pose, const USkeletalMesh& Mesh, FName Bone);

/** Each frame of `poseplan run`, for a skeleton of HumanBones. */
POSEPLANTESTS_API TArray<FTestPose> RunScenario(FAutomationTestBase& Test, const FString& ScenarioFile, const FString& AssetsFolder);

/** Checks every bone and curve that Expected has, and reports the first that differs. */
POSEPLANTESTS_API bool TestPose(FAutomationTestBase& Test, const FString& What, const FTestPose& Actual, const FTestPose& Expected);
POSEPLANTESTS_API bool TestShows(FAutomationTestBase& Test, const FString& What, USkeletalMeshComponent& Mesh, const FTestPose& Expected);
} // namespace PosePlanTests
