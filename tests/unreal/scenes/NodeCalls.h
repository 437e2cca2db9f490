#pragma once

#include "Animation/AnimInstance.h"
#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimNodeBase.h"
#include "Components/SkeletalMeshComponent.h"
#include "Misc/MemStack.h"
#include "StandIn/Frame.h"

namespace PosePlanTests
{
/** Calls a mesh's root node with nothing of the stand-in's frame around it, so that what is measured is the node's. */
class FNodeCalls
{
public:
	explicit FNodeCalls(USkeletalMeshComponent& Mesh)
		: Instance(Mesh.GetAnimInstance())
		, Proxy(&StandIn::ProxyOf(Mesh))
		, Node((Proxy->*&FOpenProxy::GetCustomRootNode)())
	{
	}

	void PreUpdate() const { Node->PreUpdate(Instance); }

	void UpdateAndEvaluate(float DeltaSeconds) const
	{
		const FMemMark Mark(FMemStack::Get());
		FPoseContext Output(Proxy);
		Node->Update_AnyThread(FAnimationUpdateContext(Proxy, DeltaSeconds));
		Node->Evaluate_AnyThread(Output);
	}

	/** The part of UpdateAndEvaluate that the engine does for any root node. */
	void MakePoseOnly() const
	{
		const FMemMark Mark(FMemStack::Get());
		FPoseContext Output(Proxy);
	}

private:
	struct FOpenProxy : FAnimInstanceProxy
	{
		using FAnimInstanceProxy::GetCustomRootNode;
	};

	UAnimInstance* Instance;
	FAnimInstanceProxy* Proxy;
	FAnimNode_Base* Node;
};
} // namespace PosePlanTests
