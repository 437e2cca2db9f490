#pragma once

#include "CoreTypes.h"

// [ALS AlsRigUnit_FootOffsetTrace.h]
template <typename Enum>
class TEnumAsByte
{
public:
	// [unconfirmed]
	TEnumAsByte() = default;
	TEnumAsByte(Enum InValue)
		: Value(static_cast<uint8>(InValue))
	{
	}
	operator Enum() const { return GetValue(); }
	Enum GetValue() const { return static_cast<Enum>(Value); }

private:
	uint8 Value;
};
