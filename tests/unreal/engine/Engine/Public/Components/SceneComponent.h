#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"

#include "SceneComponent.generated.h"

struct FHitResult;

UCLASS()
class ENGINE_API USceneComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	// [CESIUM CesiumGltfPrimitiveComponent.cpp] [CESIUM CesiumSunSky.cpp]
	const FTransform& GetComponentTransform() const { return ComponentToWorld; }
	void SetupAttachment(USceneComponent* InParent, FName InSocketName = NAME_None);

	// [VRM4U VrmSceneCaptureComponent.cpp] [CESIUM CesiumSubLevelComponent.cpp]
	void SetWorldTransform(const FTransform& NewTransform, bool bSweep = false, FHitResult* OutSweepHitResult = nullptr,
		ETeleportType Teleport = ETeleportType::None);
	void SetRelativeTransform(const FTransform& NewTransform, bool bSweep = false, FHitResult* OutSweepHitResult = nullptr,
		ETeleportType Teleport = ETeleportType::None);

private:
	virtual void OnMoved(ETeleportType /*Teleport*/) {}

	TWeakObjectPtr<USceneComponent> Parent;
	TArray<TWeakObjectPtr<USceneComponent>> Children;
	FTransform Relative = FTransform::Identity;
	FTransform ComponentToWorld = FTransform::Identity;
};
