#pragma once

#include "CoreTypes.h"

// [ACL ACLStatsDumpCommandlet.cpp]
struct FFrameNumber
{
	// [unconfirmed]
	int32 Value;

	FFrameNumber(int32 InValue = 0)
		: Value(InValue)
	{
	}
};

// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
struct FFrameRate
{
	// [unconfirmed]
	int32 Numerator = 60000;
	int32 Denominator = 1;

	FFrameRate() = default;
	FFrameRate(uint32 InNumerator, uint32 InDenominator)
		: Numerator(int32(InNumerator))
		, Denominator(int32(InDenominator))
	{
	}
	double AsDecimal() const { return double(Numerator) / Denominator; }
};
