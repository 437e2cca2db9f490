#include "PosePlanBenchCrowd.h"

#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Modules/ModuleManager.h"
#include "PosePlanAsset.h"
#include "PosePlanComponent.h"

IMPLEMENT_MODULE(FDefaultModuleImpl, PosePlanBench)

APosePlanBenchCrowd::APosePlanBenchCrowd()
{
	PrimaryActorTick.bCanEverTick = true;
}

void APosePlanBenchCrowd::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	for (ACharacter* Character : Characters)
	{
		if (Character == nullptr)
		{
			continue;
		}
		// Here and not in BeginPlay, when a character might not have begun.
		if (!bIsPrepared)
		{
			Prepare(*Character);
		}
		Character->AddMovementInput(Character->GetActorForwardVector(), 1.0f, true);
	}
	bIsPrepared = true;
}

void APosePlanBenchCrowd::Prepare(ACharacter& Character) const
{
	UCharacterMovementComponent* Movement = Character.GetCharacterMovement();
	Movement->bRunPhysicsWithNoController = true;
	Movement->MaxWalkSpeed = Speed;
	Movement->SetDefaultMovementMode();

	if (Plan != nullptr)
	{
		UPosePlanComponent* Component = NewObject<UPosePlanComponent>(&Character);
		Component->RegisterComponent();
		Component->SetPlan(Plan);
	}
}
