#pragma once

#include "CoreTypes.h"

// [VRM4U VrmUtilString.cpp]
struct FChar
{
	// [unconfirmed]
	static bool IsAlnum(TCHAR Char) { return (Char >= '0' && Char <= '9') || (Char >= 'A' && Char <= 'Z') || (Char >= 'a' && Char <= 'z'); }
};
