#pragma once

#include "CoreMinimal.h"

// [PY] [GLTF glTFRuntimeParser.h]
namespace ERootMotionRootLock
{
enum Type : int
{
	RefPose,
	AnimFirstFrame,
	Zero,
};
}

// [API ERootMotionMode]
namespace ERootMotionMode
{
enum Type : int
{
	NoRootMotionExtraction,
	IgnoreRootMotion,
	RootMotionFromEverything,
	RootMotionFromMontagesOnly,
};
}

// [PY]
enum EAdditiveBasePoseType : int
{
	ABPT_None,
	ABPT_RefPose,
	ABPT_AnimScaled,
	ABPT_AnimFrame,
	ABPT_LocalAnimFrame,
};
