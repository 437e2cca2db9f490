#pragma once

class IModuleInterface
{
public:
	// [unconfirmed]
	virtual ~IModuleInterface() = default;
	virtual void StartupModule() {}
	virtual void ShutdownModule() {}
};
