#include "StandIn/TargetPlatforms.h"

#include "Interfaces/ITargetPlatform.h"
#include "Interfaces/ITargetPlatformManagerModule.h"
#include "Misc/CoreMisc.h"

namespace
{
template <bool bServerOnly>
class TPlatform final : public ITargetPlatform
{
public:
	virtual bool IsServerOnly() const override { return bServerOnly; }
};

class FPlatformManager final : public ITargetPlatformManagerModule
{
public:
	FPlatformManager() { StandIn::TargetPlatformManager = this; }

	virtual ITargetPlatform* GetRunningTargetPlatform() override { return &Client; }

	TPlatform<false> Client;
	TPlatform<true> Server;
};

FPlatformManager PlatformManager;
}

ITargetPlatform& StandIn::GetClientPlatform()
{
	return PlatformManager.Client;
}

ITargetPlatform& StandIn::GetServerPlatform()
{
	return PlatformManager.Server;
}
