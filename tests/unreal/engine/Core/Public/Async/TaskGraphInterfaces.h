#pragma once

#include "CoreTypes.h"

// [unconfirmed]
namespace ENamedThreads
{
enum Type : int32 { GameThread, AnyThread, AnyBackgroundThreadNormalTask };
}
