#include "PosePlanTestGraph.h"

#include "Components/SkeletalMeshComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanTestGraph)

static FString OnGameThread(const TCHAR* Call)
{
	return FString(Call) + (IsInGameThread() ? TEXT("") : TEXT(" off the game thread"));
}

int32 FPosePlanTestNode::Count(const FString& Call) const
{
	return Calls.FilterByPredicate([&Call](const FString& Each) { return Each == Call; }).Num();
}

void FPosePlanTestNode::OnInitializeAnimInstance(const FAnimInstanceProxy* InProxy, const UAnimInstance* InAnimInstance)
{
	Calls.Add(OnGameThread(TEXT("OnInitializeAnimInstance")));
}

void FPosePlanTestNode::PreUpdate(const UAnimInstance* InAnimInstance)
{
	Calls.Add(OnGameThread(TEXT("PreUpdate")));
	if (OnPreUpdate)
	{
		OnPreUpdate();
	}
}

void FPosePlanTestNode::Initialize_AnyThread(const FAnimationInitializeContext& Context)
{
	Calls.Add(TEXT("Initialize"));
	Source.Initialize(Context);
}

void FPosePlanTestNode::CacheBones_AnyThread(const FAnimationCacheBonesContext& Context)
{
	Calls.Add(TEXT("CacheBones"));
	Source.CacheBones(Context);
}

void FPosePlanTestNode::Update_AnyThread(const FAnimationUpdateContext& Context)
{
	Calls.Add(TEXT("Update"));
	Source.Update(Context);
	if (OnUpdate)
	{
		OnUpdate(Context);
	}
}

void FPosePlanTestNode::Evaluate_AnyThread(FPoseContext& Output)
{
	Calls.Add(TEXT("Evaluate"));
	Source.Evaluate(Output);
	if (OnEvaluate)
	{
		OnEvaluate(Output);
	}
}

FPosePlanTestProxy::FPosePlanTestProxy(UAnimInstance* InAnimInstance, bool bWithPlan)
	: FAnimInstanceProxy(InAnimInstance)
{
	if (bWithPlan)
	{
		Root.Source.SetLinkNode(&Plan);
		Plan.Input.SetLinkNode(&Input);
	}
}

void FPosePlanTestProxy::GetCustomNodes(TArray<FAnimNode_Base*>& OutNodes)
{
	OutNodes.Add(&Root);
	if (Root.Source.GetLinkNode() != nullptr)
	{
		OutNodes.Add(&Plan);
	}
}

void FPosePlanTestProxy::PostUpdate(UAnimInstance* InAnimInstance) const
{
	FAnimInstanceProxy::PostUpdate(InAnimInstance);
	Root.Calls.Add(OnGameThread(TEXT("PostUpdate")));
}

FPosePlanTestProxy& UPosePlanTestProbe::GraphOf(const USkeletalMeshComponent& Mesh)
{
	return CastChecked<UPosePlanTestProbe>(Mesh.GetAnimInstance())->GetProxyOnGameThread<FPosePlanTestProxy>();
}

FAnimInstanceProxy* UPosePlanTestProbe::CreateAnimInstanceProxy()
{
	return new FPosePlanTestProxy(this, false);
}

FAnimInstanceProxy* UPosePlanTestGraph::CreateAnimInstanceProxy()
{
	return new FPosePlanTestProxy(this, true);
}
