#pragma once

#include "Animation/AnimInstance.h"
#include "Animation/AnimNodeBase.h"
#include "Engine/StreamableManager.h"
#include "Engine/World.h"
#include "GameFramework/CharacterMovementComponent.h"

namespace StandIn
{
/** The stand-in's way to members that are private, so that a plugin cannot use them. */
struct FAccess
{
	static void Link(FPoseLinkBase& Input, FAnimNode_Base* Source) { Input.NodeToLink = Source; }
	static void BindPins(FAnimNode_Base& Node, TFunction<void()> CopyPins) { Node.ExposedInputs.CopyPins = MoveTemp(CopyPins); }
	static FAnimInstanceProxy& Proxy(UAnimInstance& Instance) { return Instance.ProxyAfterWork(); }
	static void GatherDebugData(UAnimInstance& Instance, FNodeDebugData& DebugData) { Instance.GatherDebugData(DebugData); }
	static void MoveFromNetwork(UCharacterMovementComponent& Movement, float DeltaTime) { Movement.Move(DeltaTime, true); }
	static FVector& Acceleration(UCharacterMovementComponent& Movement) { return Movement.Acceleration; }
	static FScenery& Scenery(UWorld& World) { return World.Scenery; }
	static void FinishLoads(FStreamableManager& Manager) { Manager.FinishLoads(); }
};
}
