#pragma once

#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#include "cxx.h"
#include "poseplan.h"
#include "poseplan_node.h"
THIRD_PARTY_INCLUDES_END

/** Lets a public header hold a plan without naming a bridge type. */
struct FPosePlanRustPlan
{
	explicit FPosePlanRustPlan(rust::Box<poseplan::Plan>&& InPlan)
		: Plan(MoveTemp(InPlan))
	{
	}

	rust::Box<poseplan::Plan> Plan;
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
