#include "StandIn/Frame.h"

#include "Access.h"
#include "Engine/AssetManager.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "MeshAnimation.h"
#include "Net/UnrealNetwork.h"
#include "StandIn/Tasks.h"

namespace StandIn
{
FMeshConditions& Conditions(USkeletalMeshComponent& Mesh)
{
	return FMeshAnimation::Of(Mesh).Conditions;
}

void TickFrame(UWorld& World, float DeltaSeconds)
{
	PumpGameThread();
	FAccess::FinishLoads(UAssetManager::GetStreamableManager());
	World.Tick(LEVELTICK_All, DeltaSeconds);
	++GFrameCounter;
}

void ServerMove(ACharacter& Character, float DeltaSeconds)
{
	check(Character.GetMesh()->bOnlyAllowAutonomousTickPose);
	FAccess::MoveFromNetwork(*Character.GetCharacterMovement(), DeltaSeconds);
}

void Replicate(UActorComponent& From, UActorComponent& To)
{
	check(From.GetClass() == To.GetClass() && From.GetOwnerRole() == ROLE_Authority);
	TArray<FLifetimeProperty> Properties;
	From.GetLifetimeReplicatedProps(Properties);
	for (const FLifetimeProperty& Property : Properties)
	{
		if (From.GetIsReplicated() && (Property.Condition == COND_None || To.GetOwnerRole() == ROLE_SimulatedProxy))
		{
			Property.StandInSend(From, To);
		}
	}
}

void SetAcceleration(ACharacter& Character, const FVector& Acceleration)
{
	FAccess::Acceleration(*Character.GetCharacterMovement()) = Acceleration;
}

FAnimInstanceProxy& ProxyOf(const USkeletalMeshComponent& Mesh)
{
	return FAccess::Proxy(*Mesh.GetAnimInstance());
}

const UE::Anim::FHeapAttributeContainer& Attributes(USkeletalMeshComponent& Mesh)
{
	FMeshAnimation::Of(Mesh).FinishWork();
	return FMeshAnimation::Of(Mesh).Attributes;
}

TArray<FString> ShowDebugAnimation(USkeletalMeshComponent& Mesh)
{
	FNodeDebugData DebugData(Mesh.GetAnimInstance());
	FAccess::GatherDebugData(*Mesh.GetAnimInstance(), DebugData);
	TArray<FString> Lines;
	for (const FNodeDebugData::FFlattenedDebugData& Line : DebugData.GetFlattenedDebugData())
	{
		Lines.Add(Line.DebugLine);
	}
	return Lines;
}
}
