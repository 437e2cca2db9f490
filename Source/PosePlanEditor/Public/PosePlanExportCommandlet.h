#pragma once

#include "Commandlets/Commandlet.h"
#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"

#include "PosePlanExportCommandlet.generated.h"

/** `-run=PosePlanExport -Plan=ASSET_OR_FILE -Out=DIR` writes what a plan names as source documents, for `poseplan --assets DIR`. */
UCLASS()
class POSEPLANEDITOR_API UPosePlanExportCommandlet : public UCommandlet
{
	GENERATED_BODY()

public:
	UPosePlanExportCommandlet();

	virtual int32 Main(const FString& Params) override;
};
