#pragma once

#include "CoreMinimal.h"
#include "StandIn/Traits.h"
#include "TraitCore/TraitInstanceData.h"
#include "TraitCore/TraitSharedData.h"

#include <type_traits>

// [unconfirmed] The macros' names come from a third party's account of 5.6.
#define DECLARE_ANIM_TRAIT(TraitName, SuperTraitName) using TraitSuper = SuperTraitName;
#define AUTO_REGISTER_ANIM_TRAIT(TraitName) \
	static const TraitName TraitName##Object{}; \
	static const bool TraitName##IsRegistered = StandIn::RegisterTrait({&TraitName##Object, &TraitName##Object, \
		[]() -> TSharedPtr<UE::UAF::FTraitInstanceData> { return MakeShared<TraitName::FInstanceData>(); }});
#define NULL_ANIM_TRAIT_INTERFACE_ENUMERATOR(Generate)
#define NULL_ANIM_TRAIT_EVENT_ENUMERATOR(Generate)
#define STAND_IN_TRAIT_IMPLEMENTS(Interface) &&std::is_base_of_v<Interface, TraitType>
#define GENERATE_ANIM_TRAIT_IMPLEMENTATION(TraitName, Interfaces, RequiredInterfaces, Events) \
	template <class TraitType> \
	constexpr bool TraitName##IsWellFormed = std::is_base_of_v<typename TraitType::TraitSuper, TraitType> && \
		std::is_base_of_v<FAnimNextTraitSharedData, typename TraitType::FSharedData> && \
		std::is_base_of_v<UE::UAF::FTraitInstanceData, typename TraitType::FInstanceData> && \
		std::is_default_constructible_v<typename TraitType::FInstanceData> Interfaces(STAND_IN_TRAIT_IMPLEMENTS); \
	static_assert(TraitName##IsWellFormed<TraitName>);

namespace UE::UAF
{
// [API FTrait]
struct FTrait
{
	using FSharedData = FAnimNextTraitSharedData;
	using FInstanceData = FTraitInstanceData;

	virtual ~FTrait() = default;
};

// [API FPassthroughBlendTrait]
struct FAdditiveTrait : FTrait
{
};
} // namespace UE::UAF
