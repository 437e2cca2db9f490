#pragma once

#include "CoreTypes.h"

// [KAWAII AnimNode_KawaiiPhysics.cpp]
struct FPlatformTime
{
	static CORE_API double Seconds();
};
