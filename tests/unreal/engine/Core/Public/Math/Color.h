#pragma once

#include "CoreTypes.h"

struct FColor
{
	// [unconfirmed]
	uint8 B, G, R, A;

	constexpr FColor(uint8 InR, uint8 InG, uint8 InB, uint8 InA = 255) : B(InB), G(InG), R(InR), A(InA) {}
	static CORE_API const FColor White;
	static CORE_API const FColor Yellow;
};

struct FLinearColor
{
	// [unconfirmed]
	float R, G, B, A;

	constexpr FLinearColor(float InR, float InG, float InB, float InA = 1.0f) : R(InR), G(InG), B(InB), A(InA) {}
};
