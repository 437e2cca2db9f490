#pragma once

#include "Modules/ModuleInterface.h"

class IAssetTools;

class FAssetToolsModule : public IModuleInterface
{
public:
	// [KAWAII AnimGraphNode_KawaiiPhysics.cpp]
	virtual IAssetTools& Get() const;
};
