#pragma once

#include "StandIn/Binding.h"

// [KAWAII KawaiiPhysicsEd.h]
class FDelegateHandle
{
public:
	// [KAWAII KawaiiPhysicsEd.cpp]
	bool IsValid() const { return Id != 0; }
	void Reset() { Id = 0; }

private:
	template <typename>
	friend class TMulticastDelegate;

	uint64 Id = 0;
};

template <typename Signature>
class TDelegate;
template <typename Signature>
class TMulticastDelegate;

// [unconfirmed]
template <typename Result, typename... Parameters>
class TDelegate<Result(Parameters...)>
{
public:
	template <typename... Types>
	static TDelegate CreateLambda(Types... Target)
	{
		return Of(FBinding::OfLambda(Target...));
	}
	template <typename... Types>
	static TDelegate CreateStatic(Types... Target)
	{
		return CreateLambda(Target...);
	}
	template <typename... Types>
	static TDelegate CreateRaw(Types... Target)
	{
		return Of(FBinding::OfMethod(Target...));
	}
	template <typename Class, typename... Types>
	static TDelegate CreateUObject(Class* Object, Types... Target)
	{
		return Of(FBinding::OfMethod(Object, Target...).WhileAlive(Object));
	}
	template <typename Class, typename... Types>
	static TDelegate CreateWeakLambda(Class* Object, Types... Target)
	{
		return Of(FBinding::OfLambda(Target...).WhileAlive(Object));
	}
	template <typename... Types>
	void BindLambda(Types... Target)
	{
		*this = CreateLambda(Target...);
	}
	template <typename... Types>
	void BindUObject(Types... Target)
	{
		*this = CreateUObject(Target...);
	}
	void Unbind() { Binding = {}; }
	bool IsBound() const { return Binding.IsLive(); }
	Result Execute(Parameters... Arguments) const
	{
		check(IsBound());
		return Binding.Call(Forward<Parameters>(Arguments)...);
	}
	bool ExecuteIfBound(Parameters... Arguments) const
	{
		const bool bBound = IsBound();
		if (bBound)
		{
			Execute(Forward<Parameters>(Arguments)...);
		}
		return bBound;
	}

private:
	template <typename>
	friend class TMulticastDelegate;
	using FBinding = StandIn::TBinding<Result, Parameters...>;

	static TDelegate Of(FBinding Target)
	{
		TDelegate Made;
		Made.Binding = MoveTemp(Target);
		return Made;
	}

	FBinding Binding;
};

// [ALS AlsCharacterMovementComponent.h]
template <typename... Parameters>
class TMulticastDelegate<void(Parameters...)> : public StandIn::TBindingList<Parameters...>
{
public:
	using FDelegate = TDelegate<void(Parameters...)>;

	FDelegateHandle Add(const FDelegate& Delegate)
	{
		FDelegateHandle Handle;
		Handle.Id = this->Bindings.Add_GetRef(Delegate.Binding).Id = StandIn::NextBindingId();
		return Handle;
	}
	template <typename... Types>
	FDelegateHandle AddLambda(Types... Target)
	{
		return Add(FDelegate::CreateLambda(Target...));
	}
	template <typename... Types>
	FDelegateHandle AddStatic(Types... Target)
	{
		return Add(FDelegate::CreateStatic(Target...));
	}
	template <typename... Types>
	FDelegateHandle AddRaw(Types... Target)
	{
		return Add(FDelegate::CreateRaw(Target...));
	}
	template <typename... Types>
	FDelegateHandle AddUObject(Types... Target)
	{
		return Add(FDelegate::CreateUObject(Target...));
	}
	template <typename... Types>
	FDelegateHandle AddWeakLambda(Types... Target)
	{
		return Add(FDelegate::CreateWeakLambda(Target...));
	}
	bool Remove(FDelegateHandle Handle)
	{
		return this->Bindings.RemoveAll([Handle](const auto& Binding) { return Binding.Id == Handle.Id; }) > 0;
	}

	/** Newest first, so that nothing comes to rely on an order that the engine does not promise. */
	void Broadcast(Parameters... Arguments) const
	{
		for (auto Pending = this->Bindings; !Pending.IsEmpty();)
		{
			const auto Next = Pending.Pop();
			if (Next.IsLive() && this->Bindings.ContainsByPredicate([&Next](const auto& Binding) { return Binding.Id == Next.Id; }))
			{
				Next.Call(Arguments...);
			}
		}
	}
};

namespace StandIn
{
/** Like the engine's, it takes only a UFUNCTION of exactly its signature, and only once. */
template <typename... Parameters>
class TDynamicMulticast : public TBindingList<Parameters...>
{
public:
	template <typename Class>
	using TMethod = void (std::type_identity_t<Class>::*)(Parameters...);

	template <typename Class>
	void AddMethod(Class* Object, TMethod<Class> Method, FName Name)
	{
		const bool bAdded = this->Bindings.ContainsByPredicate(Matching(Object, Name));
		if (ensure(!bAdded) && ensureMsgf(Object->FindFunction(Name), TEXT("%s is not a UFUNCTION"), *Name.ToString()))
		{
			this->Bindings.Add_GetRef(TBinding<void, Parameters...>::OfMethod(Object, Method).WhileAlive(Object)).FunctionName = Name;
		}
	}

	void Broadcast(Parameters... Arguments) const
	{
		const auto Pending = this->Bindings;
		for (const auto& Binding : Pending)
		{
			if (Binding.IsLive())
			{
				Binding.Call(Arguments...);
			}
		}
	}

private:
	static auto Matching(const void* Object, FName Name)
	{
		return [Object, Name](const auto& Binding) { return Binding.Owner == Object && Binding.FunctionName == Name && Binding.IsLive(); };
	}
};
}

// [unconfirmed]
#define AddDynamic(Object, Method) AddMethod(Object, Method, ::StandIn::MethodName(TEXT(#Method)))

// [KAWAII SKawaiiPhysicsNodeAuditWindow.cpp]
#define DECLARE_DELEGATE_OneParam(Name, A) using Name = TDelegate<void(A)>;
// [GLTF glTFRuntimeParser.h]
#define DECLARE_MULTICAST_DELEGATE_TwoParams(Name, A, B) using Name = TMulticastDelegate<void(A, B)>;
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, A, NameA) \
	class Name : public ::StandIn::TDynamicMulticast<A> \
	{ \
	};
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, A, NameA, B, NameB) \
	class Name : public ::StandIn::TDynamicMulticast<A, B> \
	{ \
	};
// [CESIUM CesiumGeocoderServiceBlueprintLibrary.h]
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(Name, A, NameA, B, NameB, C, NameC) \
	class Name : public ::StandIn::TDynamicMulticast<A, B, C> \
	{ \
	};
// [unconfirmed]
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(Name, A, NameA, B, NameB, C, NameC, D, NameD) \
	class Name : public ::StandIn::TDynamicMulticast<A, B, C, D> \
	{ \
	};

// [KAWAII KawaiiPhysicsEd.cpp]
using FSimpleMulticastDelegate = TMulticastDelegate<void()>;
