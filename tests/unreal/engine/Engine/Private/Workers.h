#pragma once

#include "CoreMinimal.h"

#include <future>

namespace StandIn
{
std::future<void> RunOnWorker(TFunction<void()> Work);
}
