#pragma once

#include "CoreTypes.h"

struct FPlatformTime
{
	// [unconfirmed]
	static CORE_API double Seconds();
};
