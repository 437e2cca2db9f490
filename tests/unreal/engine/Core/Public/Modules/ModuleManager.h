#pragma once

#include "Modules/ModuleInterface.h"
#include "StandIn/Modules.h"
#include "UObject/NameTypes.h"

class FModuleManager
{
public:
	// [unconfirmed]
	template <typename T>
	static T& LoadModuleChecked(const FName InModuleName) { return static_cast<T&>(StandIn::StartModule(InModuleName)); }
	template <typename T>
	static T* GetModulePtr(const FName InModuleName) { return static_cast<T*>(StandIn::FindStartedModule(InModuleName)); }
};

// [unconfirmed]
class FDefaultModuleImpl : public IModuleInterface
{
};

class FDefaultGameModuleImpl : public FDefaultModuleImpl
{
};

#define IMPLEMENT_MODULE(Class, Name) \
	[[maybe_unused]] static const bool bRegisteredModule##Name = ::StandIn::RegisterModule(#Name, []() -> IModuleInterface* { return new Class(); });
#define IMPLEMENT_PRIMARY_GAME_MODULE(Class, Name, GameName) IMPLEMENT_MODULE(Class, Name)
