#pragma once

#include "CoreMinimal.h"
#include "UObject/Class.h"

#include "PosePlanMontageTypes.generated.h"

class UPackageMap;

/** One playing of one of a plan's montages. A command to one that has ended does nothing. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanPlayback
{
	GENERATED_BODY()

	/** 0 if the play was refused. */
	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	int64 Id = 0;

	bool IsValid() const { return Id != 0; }
};

UENUM(BlueprintType)
enum class EPosePlanBlendKind : uint8
{
	/** As the montage has it. */
	Own,
	Fade,
	/** The change is made at once, and the difference dies away. The plan must inertialize. */
	Inertial
};

/** How a montage comes in or goes out. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanBlend
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	EPosePlanBlendKind Kind = EPosePlanBlendKind::Own;

	/** 0 is a cut. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (EditCondition = "Kind != EPosePlanBlendKind::Own"))
	float Seconds = 0.25f;
};

/** How to play one of a plan's montages. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanMontageSettings
{
	GENERATED_BODY()

	/** Multiplies the montage's own. Negative plays backwards, by default from the end. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	float Rate = 1.0f;

	/** Where to begin; None for the first. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	FName Section;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bUseStartTime = false;

	/** Seconds from the start of that section, or else of the montage. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (EditCondition = "bUseStartTime"))
	float StartTime = 0.0f;

	/** Another slot, for a montage that has only one; None for its own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	FName Slot;

	/** Those that it interrupts go out by this too. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	FPosePlanBlend BlendIn;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	FPosePlanBlend BlendOut;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bStartPaused = false;
};

/** A playback as the last update left it. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanMontageStatus
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	FPosePlanPlayback Playback;

	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	FName Montage;

	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	FName Slot;

	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	FName Section;

	/** None if it ends with this section. */
	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	FName NextSection;

	/** In the montage's seconds. */
	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	float Position = 0.0f;

	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	float Rate = 1.0f;

	/** Its own weight, before higher layers take their share. */
	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	float Weight = 0.0f;

	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	bool bPaused = false;

	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	bool bBlendingOut = false;
};

UENUM(BlueprintType)
enum class EPosePlanMontageEvent : uint8
{
	/** An event of the montage, or of one of its clips. */
	Point,
	/** Its end is certain to follow. */
	StateBegin,
	StateEnd,
	/** A branching point has acted. */
	Branch
};

/** What a machine that follows a character needs of its montages. It serializes itself, so that it arrives whole. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanMontageReplica
{
	GENERATED_BODY()

	/** Empty if the plan has no slot. */
	UPROPERTY()
	TArray<uint8> Bytes;

	bool NetSerialize(FArchive& Ar, UPackageMap* Map, bool& bOutSuccess);
};

template <>
struct TStructOpsTypeTraits<FPosePlanMontageReplica> : TStructOpsTypeTraitsBase2<FPosePlanMontageReplica>
{
	enum
	{
		WithNetSerializer = true
	};
};
