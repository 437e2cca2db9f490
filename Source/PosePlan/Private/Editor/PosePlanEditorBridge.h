#pragma once

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "PosePlanAssetTypes.h"
#include "PosePlanBridge.h"

THIRD_PARTY_INCLUDES_START
#include "poseplan_editor.h"

// The bridge's source defines these without declaring them, so in a unity build a use could come first.
// clang-format off
template <> rust::Vec<poseplan::Problem>::Vec() noexcept;
template <> void rust::Vec<poseplan::Problem>::drop() noexcept;
template <> size_t rust::Vec<poseplan::Problem>::size() const noexcept;
template <> const poseplan::Problem* rust::Vec<poseplan::Problem>::data() const noexcept;
template <> rust::Vec<poseplan::NamedAsset>::Vec() noexcept;
template <> void rust::Vec<poseplan::NamedAsset>::drop() noexcept;
template <> size_t rust::Vec<poseplan::NamedAsset>::size() const noexcept;
template <> const poseplan::NamedAsset* rust::Vec<poseplan::NamedAsset>::data() const noexcept;
template <> rust::Vec<poseplan::CacheEntry>::Vec() noexcept;
template <> void rust::Vec<poseplan::CacheEntry>::drop() noexcept;
template <> size_t rust::Vec<poseplan::CacheEntry>::size() const noexcept;
template <> const poseplan::CacheEntry* rust::Vec<poseplan::CacheEntry>::data() const noexcept;
template <> void rust::Box<poseplan::Bake>::drop() noexcept;
template <> void rust::Box<poseplan::Build>::drop() noexcept;
template <> void rust::Box<poseplan::Outline>::drop() noexcept;
// clang-format on
THIRD_PARTY_INCLUDES_END

/** Keeps UTF-8 copies of text for as long as the bridge's rows point at them. */
class FPosePlanTextPool
{
public:
	rust::Slice<const uint8> Add(const FString& Text);

private:
	TArray<TArray<uint8>> Texts;
};

namespace PosePlan
{
rust::Slice<const uint8> ToSlice(const rust::Vec<uint8>& Bytes);
TArrayView64<const uint8> ToView(const rust::Vec<uint8>& Bytes);
TArray<FPosePlanProblem> ToProblems(const rust::Vec<poseplan::Problem>& Problems);
const FPosePlanNamedAsset* FindNamedAsset(const TArray<FPosePlanNamedAsset>& Assets, const FString& PathInText);
} // namespace PosePlan
#endif
