#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"

#include "PosePlanBenchCrowd.generated.h"

class ACharacter;
class UPosePlanAsset;

/** Walks characters forward at one speed, so that a plan and an Anim Blueprint are given the same work. */
UCLASS()
class APosePlanBenchCrowd : public AActor
{
	GENERATED_BODY()

public:
	APosePlanBenchCrowd();

	UPROPERTY(EditAnywhere, Category = "PosePlan")
	TArray<TObjectPtr<ACharacter>> Characters;

	/** With none, the characters are left to their Anim Class. */
	UPROPERTY(EditAnywhere, Category = "PosePlan")
	TObjectPtr<UPosePlanAsset> Plan;

	/** In cm/s. The default lies between the template's walk and its run, so that both clips play. */
	UPROPERTY(EditAnywhere, Category = "PosePlan")
	float Speed = 400.0f;

	virtual void Tick(float DeltaSeconds) override;

private:
	void Prepare(ACharacter& Character) const;

	bool bIsPrepared = false;
};
