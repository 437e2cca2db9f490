#pragma once

#include "Containers/UnrealString.h"

// [KAWAII KawaiiPhysicsBoneConstraintsDataAsset.cpp]
struct FGuid
{
	// [unconfirmed]
	uint32 A = 0;
	uint32 B = 0;
	uint32 C = 0;
	uint32 D = 0;

	constexpr FGuid() = default;
	constexpr FGuid(uint32 InA, uint32 InB, uint32 InC, uint32 InD)
		: A(InA)
		, B(InB)
		, C(InC)
		, D(InD)
	{
	}
	// [KAWAII KawaiiPhysicsLimitsDataAsset.cpp]
	static CORE_API FGuid NewGuid();
	bool IsValid() const { return (A | B | C | D) != 0; }
	// [unconfirmed]
	bool operator==(const FGuid&) const = default;
	// [KAWAII SKawaiiPhysicsWindScopeWindow.cpp]
	FString ToString() const { return FString::Printf(TEXT("%08X%08X%08X%08X"), A, B, C, D); }
};
