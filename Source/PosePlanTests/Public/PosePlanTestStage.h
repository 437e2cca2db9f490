#pragma once

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "Components/SkeletalMeshComponent.h"
#include "CoreMinimal.h"
#include "Engine/SkeletalMesh.h"
#include "GameFramework/Actor.h"
#include "Misc/AutomationTest.h"
#include "PosePlanAsset.h"
#include "PosePlanComponent.h"
#include "PosePlanTestListeners.h"
#include "PosePlanTestPoses.h"
#include "PosePlanTestWorld.h"

#if WITH_EDITOR
namespace PosePlanTests
{
/** A world with the two clips that most specs play. Each is a second long, and they share one curve. */
class POSEPLANTESTS_API FTestStage : public FTestWorld
{
public:
	explicit FTestStage(FAutomationTestBase& InTest);

	/**
	 * Compiles More, in which $0 is the skeleton, $1 is Run, $2 is Wave and $3 on are Others, with these after it:
	 * the looping clip `run` on the layer `legs`; the tracks layer `actions` at priority 10; the mask `upper` from spine_01.
	 * Clips keep their keys exactly. A plan that does not compile fails the test.
	 */
	UPosePlanAsset* Compile(const FString& More = FString(), const TArray<const UObject*>& Others = {});

	/** As Compile, with a layer over `legs` whose keys are Source, and the looping clip `wave`. Tables go before it. */
	UPosePlanAsset* CompileGraph(const FString& Tables, const FString& Source, const TArray<const UObject*>& Others = {});

	/** Its difference from the reference pose. */
	UAnimSequence& MakeAdditive(EAdditiveAnimationType Type);

	/** Its root moves by Travel, as root motion. */
	UAnimSequence& MakeTraveller(const FVector& Travel);

	/** Wave as `poseplan cook` makes it, alone and at revision 3. More goes in its entry. */
	TArray<uint8> CookWave(const FString& More = FString(), const FString& Options = FString());

	/** What the engine samples, on Mesh unless another is given. */
	FTestPose At(const UAnimSequence& Sequence, double Frame, USkeletalMesh* On = nullptr) const;

	FTestPose OnUpperBody(const FTestPose& Base, const FTestPose& Over) const;

	/** Curves: stride from 0 to 3, effort from 1 to 2. */
	UAnimSequence& Run;

	/** Curves: smile from 1 to 0.5, effort from 5 to 8. */
	UAnimSequence& Wave;

private:
	FAutomationTestBase& Test;
};
} // namespace PosePlanTests
#endif
