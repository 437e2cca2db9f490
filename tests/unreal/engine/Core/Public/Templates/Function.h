#pragma once

#include "Misc/AssertionMacros.h"
#include "Templates/UnrealTemplate.h"

namespace StandIn
{
template <bool bCopyable, typename Signature>
class TCallable;

/** What TFunction and TUniqueFunction share: a callable on the heap. */
template <bool bCopyable, typename Result, typename... Parameters>
class TCallable<bCopyable, Result(Parameters...)>
{
public:
	TCallable(TYPE_OF_NULLPTR = nullptr) {}
	template <typename Functor>
		requires(
			!std::is_base_of_v<TCallable, std::decay_t<Functor>> && std::is_invocable_r_v<Result, std::decay_t<Functor>&, Parameters...>)
	TCallable(Functor&& InFunctor)
		: Held(new THeld<std::decay_t<Functor>>(Forward<Functor>(InFunctor)))
	{
	}
	TCallable(const TCallable& Other)
		requires bCopyable
		: Held(Other.Held ? Other.Held->Clone() : nullptr)
	{
	}
	TCallable(TCallable&& Other) { Swap(Held, Other.Held); }
	~TCallable() { delete Held; }
	TCallable& operator=(const TCallable& Other)
		requires bCopyable
	{
		if (this != &Other)
		{
			*this = TCallable(Other);
		}
		return *this;
	}
	TCallable& operator=(TCallable&& Other)
	{
		TCallable Taken(MoveTemp(Other));
		Swap(Held, Taken.Held);
		return *this;
	}

	explicit operator bool() const { return Held != nullptr; }
	void Reset() { *this = TCallable(); }
	Result operator()(Parameters... Arguments) const
	{
		check(Held);
		return Held->Call(Forward<Parameters>(Arguments)...);
	}

private:
	struct IHeld
	{
		virtual ~IHeld() = default;
		virtual Result Call(Parameters... Arguments) = 0;
		virtual IHeld* Clone() const = 0;
	};

	template <typename Functor>
	struct THeld final : IHeld
	{
		Functor Function;

		explicit THeld(Functor InFunction)
			: Function(MoveTemp(InFunction))
		{
		}
		Result Call(Parameters... Arguments) override { return static_cast<Result>(Function(Forward<Parameters>(Arguments)...)); }
		IHeld* Clone() const override
		{
			if constexpr (bCopyable)
			{
				return new THeld(Function);
			}
			else
			{
				return nullptr;
			}
		}
	};

	IHeld* Held = nullptr;
};
}

// [ALS AlsAnimationInstance.h]
template <typename Signature>
using TFunction = StandIn::TCallable<true, Signature>;
// [unconfirmed]
template <typename Signature>
using TUniqueFunction = StandIn::TCallable<false, Signature>;

template <typename Signature>
class TFunctionRef;

// [KAWAII KawaiiPhysicsWindPresetDataAsset.cpp]
template <typename Result, typename... Parameters>
class TFunctionRef<Result(Parameters...)>
{
public:
	template <typename Functor>
		requires(!std::is_same_v<TFunctionRef, std::decay_t<Functor>> && std::is_invocable_r_v<Result, Functor&, Parameters...>)
	TFunctionRef(Functor&& InFunctor)
		: Target(const_cast<std::remove_cvref_t<Functor>*>(&InFunctor))
		, Call([](void* Called, Parameters... Arguments)
	{ return static_cast<Result>((*static_cast<std::remove_reference_t<Functor>*>(Called))(Forward<Parameters>(Arguments)...)); })
	{
	}
	Result operator()(Parameters... Arguments) const { return Call(Target, Forward<Parameters>(Arguments)...); }

private:
	void* Target;
	Result (*Call)(void*, Parameters...);
};
