#pragma once

#include "CoreTypes.h"

struct FLinearColor
{
	// [unconfirmed]
	float R, G, B, A;

	constexpr FLinearColor(float InR, float InG, float InB, float InA = 1.0f) : R(InR), G(InG), B(InB), A(InA) {}
};
