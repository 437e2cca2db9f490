#pragma once

#include "CoreMinimal.h"

// [unconfirmed]
enum EEdGraphPinDirection : int
{
	EGPD_Input,
	EGPD_Output,
};

class UEdGraphPin
{
public:
	// [VRM4U AnimGraphNode_VrmPoseBlendNode.cpp]
	TArray<UEdGraphPin*> LinkedTo;

	// [unconfirmed]
	FName PinName;

	void MakeLinkTo(UEdGraphPin* ToPin)
	{
		LinkedTo.Add(ToPin);
		ToPin->LinkedTo.Add(this);
	}
};
