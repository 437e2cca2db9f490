#pragma once

#include "CoreMinimal.h"

// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
enum ERichCurveInterpMode : int
{
	RCIM_Linear,
	RCIM_Constant,
	RCIM_Cubic,
};

// [PY]; the constructors and tangents are [unconfirmed]
struct FRichCurveKey
{
	FRichCurveKey() = default;
	FRichCurveKey(float InTime, float InValue)
		: Time(InTime)
		, Value(InValue)
	{
	}

	TEnumAsByte<ERichCurveInterpMode> InterpMode = RCIM_Linear;
	float Time = 0.0f;
	float Value = 0.0f;
	float ArriveTangent = 0.0f;
	float LeaveTangent = 0.0f;
};

struct ENGINE_API FRichCurve
{
	// [unconfirmed]
	float Eval(float InTime, float InDefaultValue = 0.0f) const;
	TArray<FRichCurveKey> Keys;
};
