#pragma once

#include "Modules/ModuleInterface.h"
#include "StandIn/Modules.h"
#include "UObject/NameTypes.h"

// [KAWAII KawaiiPhysicsEd.cpp]
class FModuleManager
{
public:
	template <typename T>
	static T& LoadModuleChecked(const FName InModuleName)
	{
		return static_cast<T&>(StandIn::StartModule(InModuleName));
	}
	template <typename T>
	static T* GetModulePtr(const FName InModuleName)
	{
		return static_cast<T*>(StandIn::FindStartedModule(InModuleName));
	}
};

// [ALS AlsEditorModule.cpp]
class FDefaultModuleImpl : public IModuleInterface
{
};

// [CESIUM dev.cpp]
class FDefaultGameModuleImpl : public FDefaultModuleImpl
{
};

// [ALS AlsModule.cpp]
#define IMPLEMENT_MODULE(Class, Name) \
	[[maybe_unused]] static const bool bRegisteredModule##Name = \
		::StandIn::RegisterModule(#Name, []() -> IModuleInterface* { return new Class(); });
// [CESIUM dev.cpp]
#define IMPLEMENT_PRIMARY_GAME_MODULE(Class, Name, GameName) IMPLEMENT_MODULE(Class, Name)
