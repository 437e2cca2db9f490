#include "PosePlanTestListeners.h"

#include "Animation/AnimSequenceBase.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Actor.h"
#include "PosePlanComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanTestListeners)

static void WriteInJournalOf(const USkeletalMeshComponent& Mesh, const UAnimSequenceBase* Animation, const TCHAR* What, FName Label)
{
	if (UPosePlanTestJournal* Journal = Mesh.GetOwner()->FindComponentByClass<UPosePlanTestJournal>())
	{
		Journal->LastAnimation = Animation != nullptr ? Animation->GetFName() : FName();
		Journal->Write(FString::Printf(TEXT("%s %s"), What, *Label.ToString()));
	}
}

UPosePlanTestJournal::UPosePlanTestJournal()
{
	PrimaryComponentTick.TickGroup = TG_PostUpdateWork;
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.bStartWithTickEnabled = false;
}

void UPosePlanTestJournal::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	Write(TEXT("journal ticked"));
}

void UPosePlanTestJournal::ListenTo(UPosePlanComponent& Component)
{
	Component.OnEvent.AddDynamic(this, &UPosePlanTestJournal::HearEvent);
	Component.OnDiagnostic.AddDynamic(this, &UPosePlanTestJournal::HearDiagnostic);
	Component.OnBindFailed.AddDynamic(this, &UPosePlanTestJournal::HearBindFailed);
	Component.OnFirstPose.AddDynamic(this, &UPosePlanTestJournal::HearFirstPose);
	Component.OnMontageEvent.AddDynamic(this, &UPosePlanTestJournal::HearMontageEvent);
	Component.OnMontageBlendingOut.AddDynamic(this, &UPosePlanTestJournal::HearBlendingOut);
	Component.OnMontageEnded.AddDynamic(this, &UPosePlanTestJournal::HearEnded);
}

void UPosePlanTestJournal::ListenTo(UPosePlanCrowdSubsystem& Crowd)
{
	Crowd.OnEvent.AddDynamic(this, &UPosePlanTestJournal::HearCrowdEvent);
	Crowd.OnWave.AddDynamic(this, &UPosePlanTestJournal::HearWave);
}

void UPosePlanTestJournal::HearCrowdEvent(FPosePlanCrowdHandle Character, FName EventName, FName Layer)
{
	Write(FString::Printf(TEXT("crowd %d %s %s"), Character.GetSlot(), *EventName.ToString(), *Layer.ToString()));
}

void UPosePlanTestJournal::HearWave(int32 Wave)
{
	Write(FString::Printf(TEXT("wave %d"), Wave));
}

void UPosePlanTestJournal::Write(const FString& Line)
{
	// No expected line has this ending, so every spec that reads the journal checks the thread too.
	Lines.Add(IsInGameThread() ? Line : Line + TEXT(" off the game thread"));
	if (OnLine)
	{
		OnLine(Line);
	}
}

int32 UPosePlanTestJournal::Count(const FString& Line) const
{
	return Lines.FilterByPredicate([&Line](const FString& Each) { return Each == Line; }).Num();
}

void UPosePlanTestJournal::HearEvent(FName EventName, FName Layer)
{
	Write(FString::Printf(TEXT("event %s %s"), *EventName.ToString(), *Layer.ToString()));
}

void UPosePlanTestJournal::HearDiagnostic(FName Code, const FString& Cause, FPosePlanTrack Track)
{
	LastCause = Cause;
	LastTrack = Track;
	Write(FString::Printf(TEXT("diagnostic %s"), *Code.ToString()));
}

void UPosePlanTestJournal::HearBindFailed(FPosePlanTrack Track, const FString& ClipId, FName Code, const FString& Cause)
{
	LastCause = Cause;
	LastTrack = Track;
	Write(FString::Printf(TEXT("failed %s %s"), *ClipId, *Code.ToString()));
}

void UPosePlanTestJournal::HearFirstPose(FPosePlanTrack Track, const FString& ClipId)
{
	LastTrack = Track;
	Write(FString::Printf(TEXT("shown %s"), *ClipId));
}

void UPosePlanTestJournal::HearMontageEvent(FPosePlanPlayback Playback, FName Montage, FName EventName, EPosePlanMontageEvent Kind)
{
	constexpr const TCHAR* Kinds[] = {TEXT("passes"), TEXT("opens"), TEXT("closes"), TEXT("branches at")};
	LastPlayback = Playback;
	Write(FString::Printf(TEXT("%s %s %s"), *Montage.ToString(), Kinds[static_cast<int32>(Kind)], *EventName.ToString()));
}

void UPosePlanTestJournal::HearBlendingOut(FPosePlanPlayback Playback, FName Montage, bool bInterrupted)
{
	LastPlayback = Playback;
	Write(Montage.ToString() + (bInterrupted ? TEXT(" is cut") : TEXT(" blends out")));
}

void UPosePlanTestJournal::HearEnded(FPosePlanPlayback Playback, FName Montage, bool bInterrupted)
{
	LastPlayback = Playback;
	Write(Montage.ToString() + (bInterrupted ? TEXT(" ends cut") : TEXT(" ends")));
}

void UPosePlanTestNotify::Notify(
	USkeletalMeshComponent* MeshComp, UAnimSequenceBase* Animation, const FAnimNotifyEventReference& EventReference)
{
	WriteInJournalOf(*MeshComp, Animation, TEXT("notify"), Label);
}

void UPosePlanTestNotifyState::NotifyBegin(
	USkeletalMeshComponent* MeshComp, UAnimSequenceBase* Animation, float TotalDuration, const FAnimNotifyEventReference& EventReference)
{
	WriteInJournalOf(*MeshComp, Animation, TEXT("begin"), Label);
}

void UPosePlanTestNotifyState::NotifyTick(
	USkeletalMeshComponent* MeshComp, UAnimSequenceBase* Animation, float FrameDeltaTime, const FAnimNotifyEventReference& EventReference)
{
	WriteInJournalOf(*MeshComp, Animation, TEXT("tick"), Label);
}

void UPosePlanTestNotifyState::NotifyEnd(
	USkeletalMeshComponent* MeshComp, UAnimSequenceBase* Animation, const FAnimNotifyEventReference& EventReference)
{
	WriteInJournalOf(*MeshComp, Animation, TEXT("end"), Label);
}
