#pragma once

#include "Animation/AnimNodeBase.h"
#include "CoreMinimal.h"

class FReferenceCollector;
class UScriptStruct;
class USkeletalMeshComponent;

namespace StandIn
{
/**
 * The nodes of an Anim Blueprint. One of these is the class defaults, and each instance gets a copy.
 * The node added last is the root; the custom root and custom nodes of the parent class are ignored.
 */
class ENGINE_API FAnimGraph
{
public:
	FAnimGraph() = default;
	FAnimGraph(const FAnimGraph& Defaults);
	FAnimGraph& operator=(const FAnimGraph&) = delete;
	~FAnimGraph();

	/** CopyPins runs when the node executes its exposed inputs. Returns the node's index. */
	template <typename NodeType>
	int32 Add(const NodeType& Defaults, void (*CopyPins)(NodeType&) = nullptr)
	{
		FNode Added;
		Added.Node = new NodeType(Defaults);
		Added.Struct = NodeType::StaticStruct();
		Added.Copy = [](const FAnimNode_Base& From) -> FAnimNode_Base*
		{
			NodeType* To = new NodeType();
			*To = static_cast<const NodeType&>(From);
			return To;
		};
		if (CopyPins)
		{
			Added.CopyPins = [CopyPins](FAnimNode_Base& Node) { CopyPins(static_cast<NodeType&>(Node)); };
		}
		return Nodes.Add(Added);
	}

	template <typename NodeType>
	void Link(int32 Node, FPoseLink NodeType::* Input, int32 Source)
	{
		Links.Add({Node, Source, [Input](FAnimNode_Base& Owner) { return &(static_cast<NodeType&>(Owner).*Input); }});
	}

	TArray<FAnimNode_Base*> GetNodes() const;
	void AddReferencedObjects(FReferenceCollector& Collector);

private:
	struct FNode
	{
		FAnimNode_Base* Node = nullptr;
		const UScriptStruct* Struct = nullptr;
		FAnimNode_Base* (*Copy)(const FAnimNode_Base&) = nullptr;
		TFunction<void(FAnimNode_Base&)> CopyPins;
	};

	struct FLink
	{
		int32 Node;
		int32 Source;
		TFunction<FPoseLink*(FAnimNode_Base&)> Input;
	};

	TArray<FNode> Nodes;
	TArray<FLink> Links;
};

/** As SetAnimInstanceClass with an Anim Blueprint derived from ParentClass, or from UAnimInstance. */
ENGINE_API void SetAnimBlueprint(USkeletalMeshComponent& Mesh, const FAnimGraph& Defaults, UClass* ParentClass = nullptr);
}
