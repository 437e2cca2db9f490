#pragma once

#include "CoreMinimal.h"
#include "Templates/SubclassOf.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "Factory.generated.h"

class FFeedbackContext;

UCLASS(Abstract)
class UNREALED_API UFactory : public UObject
{
	GENERATED_BODY()

public:
	// [unconfirmed]
	TSubclassOf<UObject> SupportedClass;

	// [VRM4U VRM4UImporterFactory.cpp]
	TArray<FString> Formats;
	uint32 bEditorImport : 1 = false;

	virtual bool FactoryCanImport(const FString& Filename) { return false; }

	// [API UFactory/FactoryCreateFile]
	virtual UObject* FactoryCreateFile(UClass* InClass, UObject* InParent, FName InName, EObjectFlags Flags, const FString& Filename,
		const TCHAR* Parms, FFeedbackContext* Warn, bool& bOutOperationCanceled)
	{
		return nullptr;
	}

protected:
	// [VRM4U VRM4UImporterFactory.cpp]; its access is [unconfirmed]
	uint32 bCreateNew : 1 = false;
};
