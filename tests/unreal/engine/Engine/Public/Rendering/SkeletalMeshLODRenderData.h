#pragma once

#include "BoneIndices.h"
#include "CoreMinimal.h"

// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
class FSkeletalMeshLODRenderData
{
public:
	TArray<FBoneIndexType> ActiveBoneIndices;
	TArray<FBoneIndexType> RequiredBones;
};
