#include "PosePlanBlueprintLibrary.h"

#include "Animation/AnimSequence.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Actor.h"
#include "PosePlanComponent.h"
#include "PosePlanDriver.h"
#include "PosePlanLog.h"
#include "PosePlanOffer.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(PosePlanBlueprintLibrary)

namespace PosePlan
{
static FPosePlanTrack PlayOnLayer(USkeletalMeshComponent* Mesh, FName Layer, UAnimSequence* Sequence, const FPosePlanPlaySettings& Settings)
{
	UPosePlanComponent* Component = UPosePlanBlueprintLibrary::FindOrAddPosePlanComponent(Mesh);
	return Component != nullptr ? Component->PlaySequence(Layer, Sequence, Settings) : FPosePlanTrack();
}
} // namespace PosePlan

UPosePlanComponent* UPosePlanBlueprintLibrary::FindPosePlanComponent(const USkeletalMeshComponent* Mesh)
{
	const TSharedPtr<FPosePlanOffer> Offer = FPosePlanOffer::Find(Mesh);
	return Offer.IsValid() ? Offer->GetDriver()->GetComponent() : nullptr;
}

UPosePlanComponent* UPosePlanBlueprintLibrary::FindOrAddPosePlanComponent(USkeletalMeshComponent* Mesh)
{
	if (UPosePlanComponent* Found = FindPosePlanComponent(Mesh))
	{
		return Found;
	}
	if (!IsValid(Mesh) || Mesh->GetOwner() == nullptr)
	{
		UE_LOG(LogPosePlan, Warning, TEXT("No PosePlan component can be added for %s, which is not a mesh of an actor."),
			*GetPathNameSafe(Mesh));
		return nullptr;
	}
	UPosePlanComponent* Added = NewObject<UPosePlanComponent>(Mesh->GetOwner());
	Added->SetMesh(Mesh);
	Added->RegisterComponent();
	return Added;
}

FPosePlanTrack UPosePlanBlueprintLibrary::PlayOnUpperBody(
	USkeletalMeshComponent* Mesh, UAnimSequence* Sequence, const FPosePlanPlaySettings& Settings)
{
	return PosePlan::PlayOnLayer(Mesh, TEXT("upper_body"), Sequence, Settings);
}

FPosePlanTrack UPosePlanBlueprintLibrary::PlayOnFullBody(
	USkeletalMeshComponent* Mesh, UAnimSequence* Sequence, const FPosePlanPlaySettings& Settings)
{
	return PosePlan::PlayOnLayer(Mesh, TEXT("full_body"), Sequence, Settings);
}
