#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "UObject/ObjectMacros.h"

#include "PosePlanEditorLibrary.generated.h"

class UAnimSequence;
class UPosePlanAsset;

/** Makes and changes plan assets from editor scripts. Nothing here saves a package. Problems go to the message log. */
UCLASS()
class POSEPLANEDITOR_API UPosePlanEditorLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Makes a plan with the stock layers and these clips, in a new package such as `/Game/Hero/HeroPlan`. Null if it cannot. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan")
	static UPosePlanAsset* CreatePlanFromClips(const FString& PackageName, const TArray<UAnimSequence*>& Clips);

	/** Makes a plan in a new package, whether or not the text compiles. Null if the package's name is bad or taken. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan")
	static UPosePlanAsset* CreatePlanFromText(const FString& PackageName, const FString& Text);

	/** False if the text does not compile, or if the plan follows a source file. */
	UFUNCTION(BlueprintCallable, Category = "PosePlan")
	static bool SetPlanText(UPosePlanAsset* Plan, const FString& Text);

	UFUNCTION(BlueprintPure, Category = "PosePlan")
	static FString GetPlanText(const UPosePlanAsset* Plan);

	/** The errors and warnings of the last compilation. */
	UFUNCTION(BlueprintPure, Category = "PosePlan")
	static TArray<FString> GetPlanProblems(const UPosePlanAsset* Plan);

	/** Whether the plan's present text compiled. */
	UFUNCTION(BlueprintPure, Category = "PosePlan")
	static bool IsPlanValid(const UPosePlanAsset* Plan);
};
