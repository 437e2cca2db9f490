#pragma once

#include "HAL/CriticalSection.h"

// [KAWAII AnimNode_KawaiiPhysics.cpp]
class FScopeLock
{
public:
	// [unconfirmed]
	explicit FScopeLock(FCriticalSection* InSynchObject)
		: Section(InSynchObject)
	{
		Section->Lock();
	}
	~FScopeLock() { Section->Unlock(); }
	UE_NONCOPYABLE(FScopeLock)

private:
	FCriticalSection* Section;
};
