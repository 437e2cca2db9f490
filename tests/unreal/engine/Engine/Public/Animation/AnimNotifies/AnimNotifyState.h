#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "AnimNotifyState.generated.h"

class UAnimSequenceBase;
class USkeletalMeshComponent;
struct FAnimNotifyEventReference;

// [KAWAII AnimNotifyState_KawaiiPhysicsSetAlpha.h]
UCLASS(Abstract)
class ENGINE_API UAnimNotifyState : public UObject
{
	GENERATED_BODY()

public:
	virtual void NotifyBegin(USkeletalMeshComponent* /*MeshComp*/, UAnimSequenceBase* /*Animation*/, float /*TotalDuration*/,
		const FAnimNotifyEventReference& /*EventReference*/)
	{
	}
	virtual void NotifyTick(USkeletalMeshComponent* /*MeshComp*/, UAnimSequenceBase* /*Animation*/, float /*FrameDeltaTime*/,
		const FAnimNotifyEventReference& /*EventReference*/)
	{
	}
	virtual void NotifyEnd(
		USkeletalMeshComponent* /*MeshComp*/, UAnimSequenceBase* /*Animation*/, const FAnimNotifyEventReference& /*EventReference*/)
	{
	}
};
