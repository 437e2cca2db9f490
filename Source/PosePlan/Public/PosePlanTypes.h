#pragma once

#include "CoreMinimal.h"

#include "PosePlanTypes.generated.h"

UENUM(BlueprintType)
enum class EPosePlanSpace : uint8
{
	/** Relative to the mesh. */
	Component,
	/** Stays where it is in the world as the mesh moves. */
	World,
	/** Relative to the bone's parent. Only for writing bones. */
	Local
};

/** Where a character should be at a time to come, for motion matching. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanTrajectorySample
{
	GENERATED_BODY()

	/** In seconds from now. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	float Time = 0.0f;

	/** Its height is not read. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	FVector Position = FVector::ZeroVector;

	/** In degrees. In world space, the way to face; in component space, how far to have turned. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	float Yaw = 0.0f;
};

/** One play of one clip. A command to a track that has ended does nothing. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanTrack
{
	GENERATED_BODY()

	/** 0 if the play was refused. */
	UPROPERTY(BlueprintReadOnly, Category = "PosePlan")
	int64 Id = 0;

	bool IsValid() const { return Id != 0; }
};

/** How to play a clip on a tracks layer. Times are in seconds. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanPlaySettings
{
	GENERATED_BODY()

	/** The track's claim on its layer, from 0 to 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	float Weight = 1.0f;

	/** Negative plays backwards. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	float Rate = 1.0f;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	float FadeIn = 0.2f;

	/** Otherwise a clip that does not loop holds its last frame until it is stopped. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bFadeOutAtEnd = true;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (EditCondition = "bFadeOutAtEnd"))
	float FadeOut = 0.2f;

	/** Otherwise it begins at the clip's start, or at its end when playing backwards. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bUseStartTime = false;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (EditCondition = "bUseStartTime"))
	float StartTime = 0.0f;

	/** Among the layer's tracks; higher is served first. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	int32 Priority = 0;

	/** One of the plan's masks, applied on top of the layer's; None for no mask. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	FName Mask;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bStartPaused = false;
};

/** What to write to a bone. Parts that are switched off are left alone. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanBoneWrite
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	FTransform Transform;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	EPosePlanSpace Space = EPosePlanSpace::Component;

	/** Otherwise it replaces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bAdd = false;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bWriteTranslation = true;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bWriteRotation = true;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bWriteScale = false;

	/** How much of the write shows, from 0 to 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	float Weight = 1.0f;
};

/** Where two-bone IK puts a bone, by turning its parent and grandparent. */
USTRUCT(BlueprintType)
struct POSEPLAN_API FPosePlanIKTarget
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	FVector Location = FVector::ZeroVector;

	/** Of the location and the pole. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	EPosePlanSpace Space = EPosePlanSpace::World;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	bool bUsePole = false;

	/** The point towards which the elbow or knee bends. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan", Meta = (EditCondition = "bUsePole"))
	FVector Pole = FVector::ZeroVector;

	/** How much of the solution shows, from 0 to 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "PosePlan")
	float Weight = 1.0f;
};
