#pragma once

#include "AnimGraphNode_Base.h"
#include "AnimNode_PosePlan.h"
#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"

#include "AnimGraphNode_PosePlan.generated.h"

class FCompilerResultsLog;
class USkeleton;

/** A plan as one node of an Anim Blueprint. */
UCLASS()
class POSEPLANGRAPH_API UAnimGraphNode_PosePlan : public UAnimGraphNode_Base
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, Category = "Settings")
	FAnimNode_PosePlan Node;

	virtual FText GetNodeTitle(ENodeTitleType::Type TitleType) const override;
	virtual FText GetTooltipText() const override;
	virtual FText GetMenuCategory() const override;
	virtual void ValidateAnimNodeDuringCompilation(USkeleton* ForSkeleton, FCompilerResultsLog& MessageLog) override;

private:
	bool HasLinkTo(FName PinName) const;
};
