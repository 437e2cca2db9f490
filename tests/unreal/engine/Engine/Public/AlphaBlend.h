#pragma once

#include "CoreMinimal.h"

// [PY] The stand-in plays all but the first as HermiteCubic.
enum class EAlphaBlendOption : uint8
{
	Linear = 0,
	Cubic,
	HermiteCubic,
	Sinusoidal,
};

// [API FAlphaBlend]; most of its functions are [unconfirmed]
struct ENGINE_API FAlphaBlend
{
	FAlphaBlend(float NewBlendTime = 0.2f)
		: BlendTime(NewBlendTime)
	{
	}

	void SetBlendOption(EAlphaBlendOption InBlendOption) { BlendOption = InBlendOption; }
	void SetBlendTime(float InBlendTime) { BlendTime = InBlendTime; }
	void SetValueRange(float Begin, float Desired);
	float Update(float InDeltaTime);
	bool IsComplete() const { return Alpha >= 1.0f; }
	float GetBlendTime() const { return BlendTime; }
	float GetBlendedValue() const;
	float GetDesiredValue() const { return DesiredValue; }
	EAlphaBlendOption GetBlendOption() const { return BlendOption; }

private:
	EAlphaBlendOption BlendOption = EAlphaBlendOption::Linear;
	float BlendTime;
	float Alpha = 0.0f;
	float BeginValue = 0.0f;
	float DesiredValue = 1.0f;
};
