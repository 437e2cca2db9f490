#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "PosePlanCrowdSubsystem.h"

#include "PosePlanBenchSquare.generated.h"

class UPosePlanAsset;

/** A market square with no actors: the nearest 200 are posed in every frame, 1,800 in every second, and the rest in every eighth. */
UCLASS()
class APosePlanBenchSquare : public AActor
{
	GENERATED_BODY()

public:
	APosePlanBenchSquare();

	UPROPERTY(EditAnywhere, Category = "PosePlan")
	TObjectPtr<UPosePlanAsset> NearPlan;

	UPROPERTY(EditAnywhere, Category = "PosePlan")
	TObjectPtr<UPosePlanAsset> FarPlan;

	/** Gives each of the nearest a winding trajectory of its own, in every frame. */
	UPROPERTY(EditAnywhere, Category = "PosePlan")
	bool bMatchesMotion = false;

	UPROPERTY(EditAnywhere, Category = "PosePlan")
	int32 NumCharacters = 10000;

	/** In cm/s. The default lies between the template's walk and its run, so that both clips play. */
	UPROPERTY(EditAnywhere, Category = "PosePlan")
	float Speed = 400.0f;

	virtual void Tick(float DeltaSeconds) override;

private:
	void Populate(UPosePlanCrowdSubsystem& Crowd);

	TArray<FPosePlanCrowdHandle> Near;
	TArray<FPosePlanTrajectorySample> Trajectory;
	double Seconds = 0.0;
};
