#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "Actor.generated.h"

class USceneComponent;
struct FHitResult;

UCLASS()
class ENGINE_API AActor : public UObject
{
	GENERATED_BODY()

public:
	// [ALS AlsCharacter.cpp] [PY]
	const FTransform& GetActorTransform() const;
	FVector GetActorLocation() const { return GetActorTransform().GetTranslation(); }
	FQuat GetActorQuat() const { return GetActorTransform().GetRotation(); }
	FVector GetActorForwardVector() const { return GetActorQuat().RotateVector(FVector(1, 0, 0)); }
	FActorTickFunction PrimaryActorTick;
	virtual void Tick(float /*DeltaSeconds*/) {}
	virtual FVector GetVelocity() const { return FVector::ZeroVector; }

	// [CESIUM CesiumEditorSubLevelMutex.cpp]
	template <class T>
	T* FindComponentByClass() const
	{
		return static_cast<T*>(FindComponent(T::StaticClass()));
	}

	// [CESIUM CesiumSunSky.cpp] [CESIUM CesiumSubLevelComponent.cpp] [CESIUM CesiumGeoreference.cpp]
	bool SetRootComponent(USceneComponent* NewRootComponent);
	bool SetActorTransform(const FTransform& NewTransform, bool bSweep = false, FHitResult* OutSweepHitResult = nullptr,
		ETeleportType Teleport = ETeleportType::None);
	bool Destroy(bool bNetForce = false, bool bShouldModifyLevel = true);

	// [ALS AlsCharacter.cpp]
	ENetRole GetLocalRole() const { return Role; }
	bool IsNetMode(ENetMode Mode) const;

	// [ALS AlsCameraComponent.cpp]
	USceneComponent* GetRootComponent() const { return RootComponent; }

	// [ALS AlsAnimationInstance.cpp] It does not change the stand-in's ticks.
	float CustomTimeDilation = 1.0f;

	// [API AActor/GetSimpleCollisionHalfHeight] The stand-in gives every actor a default character's.
	float GetSimpleCollisionHalfHeight() const { return 88.0f; }

	// [unconfirmed]
	void SetRole(ENetRole InRole) { Role = InRole; }

	virtual UWorld* GetWorld() const override;

protected:
	// [ALS AlsCharacter.h]
	virtual void BeginPlay() {}

	// [unconfirmed]
	UPROPERTY()
	TObjectPtr<USceneComponent> RootComponent;

private:
	friend class UActorComponent;
	friend class UWorld;
	friend struct FTestWorldWrapper;

	UActorComponent* FindComponent(const UClass* Class) const;
	void Start();

	UPROPERTY()
	TArray<TObjectPtr<UActorComponent>> OwnedComponents;

	ENetRole Role = ROLE_Authority;
	bool bStarted = false;
};
