#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "AnimNotify.generated.h"

class UAnimSequenceBase;
class USkeletalMeshComponent;
struct FAnimNotifyEventReference;

// [ALS AlsAnimNotify_CameraShake.h]
UCLASS(Abstract)
class ENGINE_API UAnimNotify : public UObject
{
	GENERATED_BODY()

public:
	virtual void Notify(
		USkeletalMeshComponent* /*MeshComp*/, UAnimSequenceBase* /*Animation*/, const FAnimNotifyEventReference& /*EventReference*/)
	{
	}
};
