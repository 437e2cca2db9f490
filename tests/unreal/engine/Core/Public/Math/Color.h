#pragma once

#include "CoreTypes.h"

// [KAWAII SKawaiiPhysicsWindScopeWindow.cpp]
struct FLinearColor
{
	float R, G, B, A;

	// [unconfirmed]
	constexpr FLinearColor(float InR, float InG, float InB, float InA = 1.0f)
		: R(InR)
		, G(InG)
		, B(InB)
		, A(InA)
	{
	}
};
