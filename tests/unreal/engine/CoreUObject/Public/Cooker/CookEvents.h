#pragma once

#include "Cooker/CookDependency.h"

#if ENGINE_MINOR_VERSION < 6
#error "This header arrived in 5.6"
#endif

#if WITH_EDITOR
namespace UE::Cook
{
// [unconfirmed]
enum class ECookEvent : uint8
{
	PlatformCookDependencies
};

// [API FCookEventContext]
struct FCookEventContext
{
	bool IsCooking() const { return true; }
	void AddSaveBuildDependency(FCookDependency CookDependency) { StandIn::RecordCookDependency(CookDependency); }
};
}
#endif
