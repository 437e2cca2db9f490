#pragma once

#include "CoreMinimal.h"
#include "PosePlanBridge.h"

class UPosePlanComponent;
class USkeletalMeshComponent;

/** What a plan learns of the world without being told. Game thread. With no component, the settings are a new one's. */
namespace PosePlan
{
/** Works out only what is needed. StepSeconds is the game's own step, or 0 for the frame's. */
poseplan::Owner ReadOwner(
	const USkeletalMeshComponent& Mesh, const UPosePlanComponent* Component, const poseplan::OwnerNeeds& Needs, float StepSeconds);

/** Traces down through each foot, where it was last posed. If nobody could see the result, every foot gets level ground. */
void TraceUnderFeet(
	const USkeletalMeshComponent& Mesh, const UPosePlanComponent* Component, const TArray<FName>& Feet, poseplan::Controls& Controls);
} // namespace PosePlan
