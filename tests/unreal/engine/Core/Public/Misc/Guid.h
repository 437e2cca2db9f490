#pragma once

#include "Containers/UnrealString.h"

struct FGuid
{
	// [unconfirmed]
	uint32 A = 0;
	uint32 B = 0;
	uint32 C = 0;
	uint32 D = 0;

	constexpr FGuid() = default;
	constexpr FGuid(uint32 InA, uint32 InB, uint32 InC, uint32 InD) : A(InA), B(InB), C(InC), D(InD) {}
	static CORE_API FGuid NewGuid();
	bool IsValid() const { return (A | B | C | D) != 0; }
	bool operator==(const FGuid&) const = default;
	FString ToString() const { return FString::Printf(TEXT("%08X%08X%08X%08X"), A, B, C, D); }
};
