#pragma once

namespace UE::UAF
{
// [API FTraitInstanceData]
struct FTraitInstanceData
{
};
} // namespace UE::UAF
