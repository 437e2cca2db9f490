#pragma once

#include "Containers/IndirectArray.h"
#include "Rendering/SkeletalMeshLODRenderData.h"

// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
class FSkeletalMeshRenderData
{
public:
	TIndirectArray<FSkeletalMeshLODRenderData> LODRenderData;
};
