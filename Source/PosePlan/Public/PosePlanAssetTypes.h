#pragma once

#include "CoreMinimal.h"
#include "PosePlanCompiled.h"
#include "UObject/ObjectMacros.h"
#include "UObject/ObjectPtr.h"

#include "PosePlanAssetTypes.generated.h"

class UAnimSequence;

UENUM()
enum class EPosePlanLoop : uint8
{
	LikeSequence,
	Loop,
	HoldAtEnd
};

/** One entry of a plan's `[clips]`. */
USTRUCT()
struct FPosePlanClipEntry
{
	GENERATED_BODY()

	/** What layers and Blueprints call the clip. Left empty, it is made from the sequence's name. */
	UPROPERTY(EditAnywhere, Category = "Clip")
	FString Name;

	UPROPERTY(EditAnywhere, Category = "Clip")
	TObjectPtr<UAnimSequence> Sequence;

	UPROPERTY(EditAnywhere, Category = "Clip")
	EPosePlanLoop Loop = EPosePlanLoop::LikeSequence;

	/** The game keeps the sequence itself, and the engine samples it. */
	UPROPERTY(EditAnywhere, Category = "Clip")
	bool bSampledByEngine = false;

	/** The entry's name in the text, which tells a renamed clip from a new one. */
	UPROPERTY()
	FString NameInText;

	/** What the text names, which is kept while the sequence is missing. */
	UPROPERTY()
	FString AssetInText;
};

UENUM()
enum class EPosePlanParameterType : uint8
{
	Number,
	Vector,
	Rotation,
	Bool,
	Enum,
	Transform
};

/** One entry of a plan's `[params]`. */
USTRUCT()
struct FPosePlanParameterEntry
{
	GENERATED_BODY()

	UPROPERTY(VisibleAnywhere, Category = "Parameter")
	FString Name;

	UPROPERTY(VisibleAnywhere, Category = "Parameter")
	EPosePlanParameterType Type = EPosePlanParameterType::Number;

	UPROPERTY(EditAnywhere, Category = "Parameter", Meta = (EditCondition = "Type == EPosePlanParameterType::Number", EditConditionHides))
	float Number = 0.0f;

	UPROPERTY(EditAnywhere, Category = "Parameter", Meta = (EditCondition = "Type == EPosePlanParameterType::Vector", EditConditionHides))
	FVector Vector = FVector::ZeroVector;

	UPROPERTY(EditAnywhere, Category = "Parameter", Meta = (EditCondition = "Type == EPosePlanParameterType::Rotation", EditConditionHides))
	FQuat Rotation = FQuat::Identity;

	UPROPERTY(EditAnywhere, Category = "Parameter", Meta = (EditCondition = "Type == EPosePlanParameterType::Bool", EditConditionHides))
	bool bValue = false;

	/** One of Choices. */
	UPROPERTY(EditAnywhere, Category = "Parameter", Meta = (EditCondition = "Type == EPosePlanParameterType::Enum", EditConditionHides))
	FString Choice;

	UPROPERTY(VisibleAnywhere, Category = "Parameter", Meta = (EditCondition = "Type == EPosePlanParameterType::Enum", EditConditionHides))
	FString Choices;

	UPROPERTY(
		EditAnywhere, Category = "Parameter", Meta = (EditCondition = "Type == EPosePlanParameterType::Transform", EditConditionHides))
	FTransform Transform = FTransform::Identity;
};

/** An asset, and where a plan's text says that it is. The two differ once it has moved. */
USTRUCT()
struct FPosePlanNamedAsset
{
	GENERATED_BODY()

	UPROPERTY()
	FString PathInText;

	UPROPERTY()
	TObjectPtr<UObject> Object;
};

USTRUCT()
struct FPosePlanProblem
{
	GENERATED_BODY()

	/** `file:line:column: error[Code]: cause` */
	UPROPERTY(VisibleAnywhere, Category = "Problem")
	FString Message;

	/** Otherwise it is a warning. */
	UPROPERTY(VisibleAnywhere, Category = "Problem")
	bool bIsError = true;
};

/** All that a cooked plan asset holds. */
USTRUCT()
struct FPosePlanCookedData
{
	GENERATED_BODY()

	static constexpr int32 LatestVersion = 1;

	/** The version of this form, or 0 when it is empty. The artifact carries a version of its own. */
	UPROPERTY()
	int32 Version = 0;

	UPROPERTY()
	TArray<uint8> Artifact;

	UPROPERTY()
	TArray<FPosePlanClipLink> Links;
};
