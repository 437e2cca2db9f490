#pragma once

#include "CoreTypes.h"

// [KAWAII KawaiiPhysicsExternalForce_ProceduralWind.cpp]
/** Recursive. */
class CORE_API FCriticalSection
{
public:
	// [unconfirmed]
	FCriticalSection();
	~FCriticalSection();
	UE_NONCOPYABLE(FCriticalSection)
	void Lock();
	void Unlock();

private:
	alignas(8) uint8 Mutex[64];
};
