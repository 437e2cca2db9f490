#pragma once

#include "CoreMinimal.h"

struct FBoneContainer;

namespace UE::Anim
{
// [API UE::Anim::ECurveFilterMode]
enum class ECurveFilterMode : uint8
{
	None,
	DisallowAll,
	AllowOnlyFiltered,
	DisallowFiltered,
};

// [API FCurveUtils/BuildSorted]
struct FCurveFilter
{
private:
	friend struct ::FBoneContainer;
	friend struct FCurveUtils;

	bool Allows(FName Name) const
	{
		return Mode == ECurveFilterMode::None ||
			(Mode != ECurveFilterMode::DisallowAll && Names.Contains(Name) == (Mode == ECurveFilterMode::AllowOnlyFiltered));
	}

	ECurveFilterMode Mode = ECurveFilterMode::None;
	TArray<FName> Names;
};
}
