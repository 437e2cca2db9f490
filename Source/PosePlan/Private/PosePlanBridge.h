#pragma once

#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#include "cxx.h"
#include "poseplan.h"
#include "poseplan_crowd.h"
#include "poseplan_node.h"

// The bridge's sources define these without declaring them, so in a unity build a use could come first.
// clang-format off
template <> rust::Vec<uint8_t>::Vec() noexcept;
template <> void rust::Vec<uint8_t>::drop() noexcept;
template <> size_t rust::Vec<uint8_t>::size() const noexcept;
template <> size_t rust::Vec<uint8_t>::capacity() const noexcept;
template <> const uint8_t* rust::Vec<uint8_t>::data() const noexcept;
template <> uint8_t* rust::Vec<uint8_t>::data() noexcept;
template <> void rust::Box<poseplan::Crowd>::drop() noexcept;
template <> void rust::Box<poseplan::CrowdJobs>::drop() noexcept;
template <> void rust::Box<poseplan::Driver>::drop() noexcept;
template <> void rust::Box<poseplan::Library>::drop() noexcept;
template <> void rust::Box<poseplan::Node>::drop() noexcept;
template <> void rust::Box<poseplan::Plan>::drop() noexcept;
template <> void rust::Box<poseplan::Request>::drop() noexcept;
// clang-format on
THIRD_PARTY_INCLUDES_END

/** Lets a public header hold a plan without naming a bridge type. */
struct FPosePlanRustPlan
{
	explicit FPosePlanRustPlan(rust::Box<poseplan::Plan>&& InPlan)
		: Plan(MoveTemp(InPlan))
		, OwnerNeeds(Plan->owner_needs())
	{
	}

	rust::Box<poseplan::Plan> Plan;
	poseplan::OwnerNeeds OwnerNeeds;
};

/** The same for a late clip's request. */
struct FPosePlanRustRequest
{
	explicit FPosePlanRustRequest(rust::Box<poseplan::Request>&& InRequest)
		: Request(MoveTemp(InRequest))
	{
	}

	rust::Box<poseplan::Request> Request;
};

namespace PosePlan
{
/** The process's one library. Any thread may use it. */
const poseplan::Library& GetLibrary();
} // namespace PosePlan
