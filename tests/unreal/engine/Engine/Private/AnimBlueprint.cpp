#include "StandIn/AnimBlueprint.h"

#include "Access.h"
#include "MeshAnimation.h"

namespace StandIn
{
FAnimGraph::FAnimGraph(const FAnimGraph& Defaults)
	: Nodes(Defaults.Nodes)
	, Links(Defaults.Links)
{
	for (FNode& Own : Nodes)
	{
		Own.Node = Own.Copy(*Own.Node);
		if (Own.CopyPins)
		{
			FAccess::BindPins(*Own.Node, [&Own] { Own.CopyPins(*Own.Node); });
		}
	}
	for (const FLink& Own : Links)
	{
		FAccess::Link(*Own.Input(*Nodes[Own.Node].Node), Nodes[Own.Source].Node);
	}
}

FAnimGraph::~FAnimGraph()
{
	for (const FNode& Own : Nodes)
	{
		delete Own.Node;
	}
}

TArray<FAnimNode_Base*> FAnimGraph::GetNodes() const
{
	TArray<FAnimNode_Base*> All;
	for (const FNode& Own : Nodes)
	{
		All.Add(Own.Node);
	}
	return All;
}

void FAnimGraph::AddReferencedObjects(FReferenceCollector& Collector)
{
	for (const FNode& Own : Nodes)
	{
		Collector.AddPropertyReferencesWithStructARO(Own.Struct, Own.Node);
	}
}

void SetAnimBlueprint(USkeletalMeshComponent& Mesh, const FAnimGraph& Defaults, UClass* ParentClass)
{
	FMeshAnimation::Of(Mesh).SetClass(ParentClass ? ParentClass : UAnimInstance::StaticClass(), MakeUnique<FAnimGraph>(Defaults));
}
}
