#pragma once

#include "CoreTypes.h"

namespace ENamedThreads
{
// [unconfirmed]
enum Type : int32
{
	GameThread,
	AnyThread,
	AnyBackgroundThreadNormalTask
};
}
