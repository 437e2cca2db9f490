#pragma once

#include "CoreMinimal.h"
#include "TraitCore/TraitInstanceData.h"
#include "TraitCore/TraitSharedData.h"

class USkeletalMeshComponent;

namespace UE::UAF
{
struct IEvaluate;
struct IUpdate;
}

namespace StandIn
{
struct FTraitKind
{
	const UE::UAF::IUpdate* Update;
	const UE::UAF::IEvaluate* Evaluate;
	TSharedPtr<UE::UAF::FTraitInstanceData> (*MakeInstanceData)();
};

/** Only one trait is ever registered. */
UAFANIMGRAPH_API bool RegisterTrait(const FTraitKind& Kind);

/** One instance of that trait, on top of a trait that gives a fixed pose. */
class UAFANIMGRAPH_API FTraitInstance
{
public:
	FTraitInstance(const FAnimNextTraitSharedData& InSharedData, const USkeletalMeshComponent& InMesh);

	void Update(float DeltaSeconds);

	/** LodBones is UAF's order of all the bones. The LOD keeps as many of them as Input has. */
	TArray<FTransform> Evaluate(const TArray<FName>& LodBones, int32 LodLevel, const TArray<FTransform>& Input);

private:
	const FAnimNextTraitSharedData& SharedData;
	const USkeletalMeshComponent& Mesh;
	TSharedPtr<UE::UAF::FTraitInstanceData> InstanceData;
};
}
