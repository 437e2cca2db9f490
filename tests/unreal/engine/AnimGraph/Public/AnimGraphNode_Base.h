#pragma once

#include "CoreMinimal.h"
#include "K2Node.h"
#include "UObject/ObjectMacros.h"

#include "AnimGraphNode_Base.generated.h"

class FCompilerResultsLog;
class USkeleton;

UCLASS(Abstract)
class ANIMGRAPH_API UAnimGraphNode_Base : public UK2Node
{
	GENERATED_BODY()

protected:
	// [API UAnimGraphNode_Base/ValidateAnimNodeDuringCompilation]; its access is [unconfirmed]
	virtual void ValidateAnimNodeDuringCompilation(USkeleton* ForSkeleton, FCompilerResultsLog& MessageLog) {}
};
