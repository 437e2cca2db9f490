#pragma once

#include "Animation/AnimCurveTypes.h"

// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
struct FAnimationCurveIdentifier
{
	FAnimationCurveIdentifier(const FName& InName, ERawCurveTrackTypes InCurveType)
		: CurveName(InName)
		, CurveType(InCurveType)
	{
	}

	// [unconfirmed]
	FName CurveName;
	ERawCurveTrackTypes CurveType;
};
