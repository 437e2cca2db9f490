#pragma once

#include "Animation/AnimNotifies/AnimNotify.h"
#include "Animation/AnimNotifies/AnimNotifyState.h"
#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "PosePlanCrowdSubsystem.h"
#include "PosePlanMontageTypes.h"
#include "PosePlanTypes.h"

#include "PosePlanTestListeners.generated.h"

class UPosePlanComponent;

/** Writes down what happens to its actor, a line each: "notify step", "begin trail", "event hit legs"... */
UCLASS(NotBlueprintable, HideDropdown)
class POSEPLANTESTS_API UPosePlanTestJournal : public UActorComponent
{
	GENERATED_BODY()

public:
	/** It ticks late in the frame, and only if a spec enables that. */
	UPosePlanTestJournal();
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

	void ListenTo(UPosePlanComponent& Component);
	void ListenTo(UPosePlanCrowdSubsystem& Crowd);
	void Write(const FString& Line);
	int32 Count(const FString& Line) const;

	TArray<FString> Lines;
	FString LastCause;
	FPosePlanTrack LastTrack;
	FPosePlanPlayback LastPlayback;

	/** The name of the Animation that the last notify or notify state was given, or None. */
	FName LastAnimation;

	/** Runs after each line is written. */
	TFunction<void(const FString&)> OnLine;

private:
	UFUNCTION()
	void HearEvent(FName EventName, FName Layer);

	UFUNCTION()
	void HearCrowdEvent(FPosePlanCrowdHandle Character, FName EventName, FName Layer);

	UFUNCTION()
	void HearWave(int32 Wave);

	UFUNCTION()
	void HearDiagnostic(FName Code, const FString& Cause, FPosePlanTrack Track);

	UFUNCTION()
	void HearBindFailed(FPosePlanTrack Track, const FString& ClipId, FName Code, const FString& Cause);

	UFUNCTION()
	void HearFirstPose(FPosePlanTrack Track, const FString& ClipId);

	UFUNCTION()
	void HearMontageEvent(FPosePlanPlayback Playback, FName Montage, FName EventName, EPosePlanMontageEvent Kind);

	UFUNCTION()
	void HearBlendingOut(FPosePlanPlayback Playback, FName Montage, bool bInterrupted);

	UFUNCTION()
	void HearEnded(FPosePlanPlayback Playback, FName Montage, bool bInterrupted);
};

/** Writes "notify LABEL" in the journal of the mesh's actor. */
UCLASS(NotBlueprintable, HideDropdown)
class POSEPLANTESTS_API UPosePlanTestNotify : public UAnimNotify
{
	GENERATED_BODY()

public:
	UPROPERTY()
	FName Label;

	virtual void Notify(
		USkeletalMeshComponent* MeshComp, UAnimSequenceBase* Animation, const FAnimNotifyEventReference& EventReference) override;
};

/** Writes "begin LABEL", "tick LABEL" and "end LABEL". */
UCLASS(NotBlueprintable, HideDropdown)
class POSEPLANTESTS_API UPosePlanTestNotifyState : public UAnimNotifyState
{
	GENERATED_BODY()

public:
	UPROPERTY()
	FName Label;

	virtual void NotifyBegin(USkeletalMeshComponent* MeshComp, UAnimSequenceBase* Animation, float TotalDuration,
		const FAnimNotifyEventReference& EventReference) override;
	virtual void NotifyTick(USkeletalMeshComponent* MeshComp, UAnimSequenceBase* Animation, float FrameDeltaTime,
		const FAnimNotifyEventReference& EventReference) override;
	virtual void NotifyEnd(
		USkeletalMeshComponent* MeshComp, UAnimSequenceBase* Animation, const FAnimNotifyEventReference& EventReference) override;
};
