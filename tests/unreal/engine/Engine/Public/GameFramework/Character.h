#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Pawn.h"

#include "Character.generated.h"

class UCharacterMovementComponent;
class USkeletalMeshComponent;

// [ALS AlsCharacter.h]
UCLASS()
class ENGINE_API ACharacter : public APawn
{
	GENERATED_BODY()

public:
	ACharacter();

	// [ALS AlsCharacter.cpp]
	USkeletalMeshComponent* GetMesh() const { return Mesh; }
	UCharacterMovementComponent* GetCharacterMovement() const { return CharacterMovement; }
	uint8 bIsCrouched : 1 = false;

	// [API ACharacter/GetBaseRotationOffset] [API ACharacter/CacheInitialMeshOffset]
	virtual FQuat GetBaseRotationOffset() const { return BaseRotationOffset; }
	virtual void CacheInitialMeshOffset(FVector /*MeshRelativeLocation*/, FRotator MeshRelativeRotation)
	{
		BaseRotationOffset = MeshRelativeRotation.Quaternion();
	}

private:
	FQuat BaseRotationOffset = FQuat::Identity;

	UPROPERTY()
	TObjectPtr<USkeletalMeshComponent> Mesh;

	UPROPERTY()
	TObjectPtr<UCharacterMovementComponent> CharacterMovement;
};
