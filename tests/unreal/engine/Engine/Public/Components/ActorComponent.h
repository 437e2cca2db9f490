#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"
#include "UObject/WeakObjectPtrTemplates.h"

#include "ActorComponent.generated.h"

class AActor;
class FLifetimeProperty;
class UWorld;

// [PY]
UCLASS(Abstract)
class ENGINE_API UActorComponent : public UObject
{
	GENERATED_BODY()

public:
	UActorComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	// [ALS AlsCameraComponent.cpp]
	FActorComponentTickFunction PrimaryComponentTick;
	AActor* GetOwner() const;
	virtual void BeginPlay() { bHasBegunPlay = true; }
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction);

	// [CESIUM CesiumGlobeAnchor.spec.cpp]
	void RegisterComponent();
	void UnregisterComponent();

	// [CESIUM CesiumLifetime.cpp]
	bool IsRegistered() const { return bRegistered; }

	// [VRM4U VrmPoseableMeshComponent.cpp]
	uint8 bTickInEditor : 1 = false;

	// [PY]
	virtual void DestroyComponent(bool bPromoteChildren = false);
	virtual void SetComponentTickEnabled(bool bEnabled);
	virtual void AddTickPrerequisiteComponent(UActorComponent* PrerequisiteComponent);

	// [API UActorComponent/GetLifetimeReplicatedProps]
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& /*OutLifetimeProps*/) const {}

	// [unconfirmed]
	void SetIsReplicated(bool bShouldReplicate) { bReplicates = bShouldReplicate; }
	bool GetIsReplicated() const { return bReplicates; }
	ENetRole GetOwnerRole() const;
	virtual void EndPlay(const EEndPlayReason::Type /*EndPlayReason*/) { bHasBegunPlay = false; }

	virtual UWorld* GetWorld() const override;
	virtual void PostInitProperties() override;
	virtual void BeginDestroy() override;

protected:
	// [CESIUM CesiumGlobeAnchorComponent.h]; their access is [unconfirmed]
	virtual void OnRegister() { bRegistered = true; }
	virtual void OnUnregister() { bRegistered = false; }

private:
	friend class AActor;
	friend class UWorld;

	void Register();
	void Start();
	void Stop();

	TArray<TWeakObjectPtr<UActorComponent>> Prerequisites;
	bool bReplicates = false;
	bool bRegistered = false;
	bool bHasBegunPlay = false;
	bool bTickEnabled = false;
};
