#pragma once

#include "CoreMinimal.h"
#include "EdGraph/EdGraphPin.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "EdGraphNode.generated.h"

// [ALS AlsAnimGraphNode_CurvesBlend.h]; the values are [unconfirmed]
namespace ENodeTitleType
{
enum Type : int
{
	FullTitle,
	ListView,
};
}

UCLASS()
class ENGINE_API UEdGraphNode : public UObject
{
	GENERATED_BODY()

public:
#if WITH_EDITOR
	// [ALS AlsAnimGraphNode_CurvesBlend.h]
	virtual FText GetNodeTitle(ENodeTitleType::Type TitleType) const { return FText(); }
	virtual FText GetTooltipText() const { return FText(); }

	// [KAWAII KawaiiPhysicsEditorScriptingTest.cpp]
	UEdGraphPin* FindPin(const FName PinName) const;

	// [unconfirmed]
	UEdGraphPin* CreatePin(const EEdGraphPinDirection Dir, const FName PinCategory, const FName PinName);
#endif

private:
	TArray<TSharedPtr<UEdGraphPin>> OwnedPins;
};
