#pragma once

#include "TraitCore/ExecutionContext.h"
#include "TraitCore/TraitBinding.h"

namespace UE::UAF
{
// [API FTraitUpdateState]
struct FTraitUpdateState
{
	explicit FTraitUpdateState(float InDeltaTime)
		: DeltaTime(InDeltaTime)
	{
	}
	float GetDeltaTime() const { return DeltaTime; }

private:
	float DeltaTime;
};

// [API TTraitBinding_IUpdate/PreUpdate]; its base is [unconfirmed]
struct FUpdateTraversalContext : FExecutionContext
{
};

struct IUpdate
{
	virtual ~IUpdate() = default;

	// [API IUpdate]; the binding's place is [unconfirmed]
	virtual void PreUpdate(
		FUpdateTraversalContext& Context, const TTraitBinding<IUpdate>& Binding, const FTraitUpdateState& TraitState) const
	{
	}
};
} // namespace UE::UAF
