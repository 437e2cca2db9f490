#include "EdGraph/EdGraphNode.h"

#if WITH_EDITOR
UEdGraphPin* UEdGraphNode::FindPin(const FName PinName) const
{
	const TSharedPtr<UEdGraphPin>* Found =
		OwnedPins.FindByPredicate([PinName](const TSharedPtr<UEdGraphPin>& Pin) { return Pin->PinName == PinName; });
	return Found != nullptr ? Found->Get() : nullptr;
}

UEdGraphPin* UEdGraphNode::CreatePin(const EEdGraphPinDirection Dir, const FName PinCategory, const FName PinName)
{
	OwnedPins.Add(MakeShared<UEdGraphPin>());
	OwnedPins.Last()->PinName = PinName;
	return OwnedPins.Last().Get();
}
#endif
