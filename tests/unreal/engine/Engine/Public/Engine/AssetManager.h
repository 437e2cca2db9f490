#pragma once

#include "CoreMinimal.h"
#include "Engine/StreamableManager.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "AssetManager.generated.h"

UCLASS()
class ENGINE_API UAssetManager : public UObject
{
	GENERATED_BODY()

public:
	// [KAWAII SKawaiiPhysicsWindScopeWindow.cpp]
	static FStreamableManager& GetStreamableManager();
};
