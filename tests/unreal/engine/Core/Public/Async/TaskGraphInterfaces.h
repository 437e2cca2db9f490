#pragma once

#include "CoreTypes.h"

// [unconfirmed]
namespace ENamedThreads
{
enum Type : int32 { GameThread, AnyThread, AnyBackgroundThreadNormalTask };
}

class CORE_API FTaskGraphInterface
{
public:
	// [unconfirmed]
	static FTaskGraphInterface& Get();
	uint64 ProcessThreadUntilIdle(ENamedThreads::Type CurrentThread);
};
