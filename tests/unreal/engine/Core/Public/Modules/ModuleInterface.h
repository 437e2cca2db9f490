#pragma once

// [ALS AlsModule.cpp]
class IModuleInterface
{
public:
	// [unconfirmed]
	virtual ~IModuleInterface() = default;
	// [ALS AlsModule.h]
	virtual void StartupModule() {}
	virtual void ShutdownModule() {}
};
