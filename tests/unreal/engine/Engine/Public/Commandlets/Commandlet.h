#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "Commandlet.generated.h"

UCLASS(Abstract)
class ENGINE_API UCommandlet : public UObject
{
	GENERATED_BODY()

public:
	// [KAWAII KawaiiPhysicsAuditCommandlet.cpp]
	uint32 IsClient : 1 = true;
	uint32 IsEditor : 1 = true;
	uint32 LogToConsole : 1 = false;

	virtual int32 Main(const FString& Params) { return 0; }
};
