#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "PosePlanTypes.h"

#include "PosePlanBlueprintLibrary.generated.h"

class UAnimSequence;
class UPosePlanComponent;
class USkeletalMeshComponent;

UCLASS()
class POSEPLAN_API UPosePlanBlueprintLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** The component that commands this mesh, or none. */
	UFUNCTION(BlueprintPure, Category = "PosePlan")
	static UPosePlanComponent* FindPosePlanComponent(const USkeletalMeshComponent* Mesh);

	/** Adds one to the mesh's owner if there is none. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan")
	static UPosePlanComponent* FindOrAddPosePlanComponent(USkeletalMeshComponent* Mesh);

	/** Plays on the layer upper_body, which the stock plan has. A mesh with no Anim Class needs no set-up. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan", Meta = (AutoCreateRefTerm = "Settings"))
	static FPosePlanTrack PlayOnUpperBody(USkeletalMeshComponent* Mesh, UAnimSequence* Sequence, const FPosePlanPlaySettings& Settings);

	/** The same on the layer full_body. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan", Meta = (AutoCreateRefTerm = "Settings"))
	static FPosePlanTrack PlayOnFullBody(USkeletalMeshComponent* Mesh, UAnimSequence* Sequence, const FPosePlanPlaySettings& Settings);
};
