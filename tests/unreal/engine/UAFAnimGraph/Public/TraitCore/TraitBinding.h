#pragma once

#include "TraitCore/TraitInstanceData.h"
#include "TraitCore/TraitSharedData.h"

namespace UE::UAF
{
// [API FTraitBinding]
struct FTraitBinding
{
	// [unconfirmed]
	template <class SharedDataType>
	const SharedDataType* GetSharedData() const
	{
		return static_cast<const SharedDataType*>(SharedData);
	}

	template <class InstanceDataType>
	InstanceDataType* GetInstanceData() const
	{
		return static_cast<InstanceDataType*>(InstanceData);
	}

protected:
	const FAnimNextTraitSharedData* SharedData = nullptr;
	FTraitInstanceData* InstanceData = nullptr;
};

// [API TTraitBinding_IUpdate]
template <class InterfaceType>
struct TTraitBinding : FTraitBinding
{
};
} // namespace UE::UAF
