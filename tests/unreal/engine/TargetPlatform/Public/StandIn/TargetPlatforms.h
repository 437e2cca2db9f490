#pragma once

#include "CoreTypes.h"

class ITargetPlatform;

namespace StandIn
{
TARGETPLATFORM_API ITargetPlatform& GetClientPlatform();
TARGETPLATFORM_API ITargetPlatform& GetServerPlatform();
}
