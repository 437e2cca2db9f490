#pragma once

#include "CoreMinimal.h"
#include "ReferenceSkeleton.h"
#include "UObject/Object.h"
#include "UObject/ObjectMacros.h"

#include "SkeletalMesh.generated.h"

class FSkeletalMeshRenderData;
class USkeleton;

// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
struct FSkeletalMeshLODInfo
{
};

UCLASS()
class ENGINE_API USkeletalMesh : public UObject
{
	GENERATED_BODY()

public:
	// [GLTF glTFRuntimeParserSkeletalMeshes.cpp] The stand-in skins nothing, so it keeps no matrices.
	virtual ~USkeletalMesh() override;
	void CalculateInvRefMatrices() {}
	FSkeletalMeshLODInfo& AddLODInfo() { return LODInfo.AddDefaulted_GetRef(); }
	USkeleton* GetSkeleton() { return Skeleton; }
	const USkeleton* GetSkeleton() const { return Skeleton; }
	void SetSkeleton(USkeleton* InSkeleton) { Skeleton = InSkeleton; }
	FReferenceSkeleton& GetRefSkeleton() { return RefSkeleton; }
	const FReferenceSkeleton& GetRefSkeleton() const { return RefSkeleton; }
	void AllocateResourceForRendering();
	FSkeletalMeshRenderData* GetResourceForRendering() const { return RenderData; }

private:
	UPROPERTY()
	TObjectPtr<USkeleton> Skeleton;

	FReferenceSkeleton RefSkeleton;
	TArray<FSkeletalMeshLODInfo> LODInfo;
	FSkeletalMeshRenderData* RenderData = nullptr;
};
