#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class USkeletalMeshComponent;

namespace UE::UAF
{
// [API FExecutionContext]
struct FExecutionContext
{
	FExecutionContext() = default;
	FExecutionContext(const FExecutionContext&) = delete;
	virtual ~FExecutionContext() = default;

	// [unconfirmed] here; [API FUpdateGraphContext] has a member of this signature
	const TWeakObjectPtr<const USkeletalMeshComponent>& GetBindingObject() const { return BindingObject; }

protected:
	TWeakObjectPtr<const USkeletalMeshComponent> BindingObject;
};
} // namespace UE::UAF
