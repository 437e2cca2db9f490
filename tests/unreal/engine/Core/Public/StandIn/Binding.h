#pragma once

#include "Templates/Function.h"
#include "UObject/NameTypes.h"
#include "UObject/WeakObjectPtrTemplates.h"

namespace StandIn
{
/** One target of a delegate. */
template <typename Result, typename... Parameters>
struct TBinding
{
	TFunction<Result(Parameters...)> Call;
	TFunction<bool()> IsOwnerAlive;
	const void* Owner = nullptr;
	FName FunctionName;
	uint64 Id = 0;

	bool IsLive() const { return Call && (!IsOwnerAlive || IsOwnerAlive()); }

	template <typename Functor, typename... Payload>
	static TBinding OfLambda(Functor Function, Payload... Extra)
	{
		TBinding Made;
		Made.Call = [Function, Extra...](Parameters... Arguments) mutable -> Result
		{ return Function(Forward<Parameters>(Arguments)..., Extra...); };
		return Made;
	}

	template <typename Class, typename Method, typename... Payload>
	static TBinding OfMethod(Class* Object, Method Function, Payload... Extra)
	{
		TBinding Made = OfLambda([Object, Function, Extra...](Parameters... Arguments)
		{ return (Object->*Function)(Forward<Parameters>(Arguments)..., Extra...); });
		Made.Owner = Object;
		return Made;
	}

	template <typename Class>
	TBinding WhileAlive(Class* Object) &&
	{
		Owner = Object;
		IsOwnerAlive = [Weak = TWeakObjectPtr<Class>(Object)] { return Weak.IsValid(); };
		return MoveTemp(*this);
	}
};

/** What native and dynamic multicast delegates share. */
template <typename... Parameters>
class TBindingList
{
public:
	// [unconfirmed]
	bool IsBound() const
	{
		return Bindings.ContainsByPredicate([](const FBinding& Binding) { return Binding.IsLive(); });
	}
	void Clear() { Bindings.Empty(); }
	void RemoveAll(const void* Object)
	{
		Bindings.RemoveAll([Object](const FBinding& Binding) { return Binding.Owner == Object; });
	}

protected:
	using FBinding = TBinding<void, Parameters...>;

	TArray<FBinding> Bindings;
};

CORE_API uint64 NextBindingId();
/** "Method" of "&UClass::Method". */
CORE_API FName MethodName(const TCHAR* Expression);
}
