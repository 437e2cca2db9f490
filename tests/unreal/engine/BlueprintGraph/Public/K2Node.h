#pragma once

#include "CoreMinimal.h"
#include "EdGraph/EdGraphNode.h"
#include "UObject/ObjectMacros.h"

#include "K2Node.generated.h"

UCLASS(Abstract)
class BLUEPRINTGRAPH_API UK2Node : public UEdGraphNode
{
	GENERATED_BODY()

public:
	// [ALS AlsAnimGraphNode_CurvesBlend.h]
	virtual FText GetMenuCategory() const { return FText(); }
};
