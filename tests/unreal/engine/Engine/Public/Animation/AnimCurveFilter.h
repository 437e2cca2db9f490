#pragma once

#include "CoreMinimal.h"

namespace UE::Anim
{
// [API FBoneContainer/InitializeTo] Made by default, it lets every curve through.
struct FCurveFilterSettings
{
};
}
