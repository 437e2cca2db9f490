#pragma once

#include "Misc/AssertionMacros.h"
#include "StandIn/SharedCount.h"
#include "Templates/UnrealTemplate.h"

// [unconfirmed]
enum class ESPMode : uint8
{
	NotThreadSafe,
	ThreadSafe
};

template <typename T, ESPMode Mode = ESPMode::ThreadSafe>
class TSharedRef;
template <typename T, ESPMode Mode = ESPMode::ThreadSafe>
class TSharedFromThis;

// [KAWAII KawaiiPhysicsExternalForce_ProceduralWind.cpp]
template <typename T, ESPMode Mode = ESPMode::ThreadSafe>
class TSharedPtr
{
public:
	// [unconfirmed]
	TSharedPtr() = default;
	TSharedPtr(TYPE_OF_NULLPTR) {}
	template <typename U>
	explicit TSharedPtr(U* Object)
		: Pointer(Object)
	{
		Handle.Count =
			new StandIn::FSharedCount(const_cast<std::remove_const_t<U>*>(Object), [](void* Old) { delete static_cast<U*>(Old); });
		Introduce(Object);
	}
	template <typename U>
		requires std::is_convertible_v<U*, T*>
	TSharedPtr(const TSharedPtr<U, Mode>& Other)
		: Pointer(Other.Get())
		, Handle(Other.Handle)
	{
	}
	template <typename U>
		requires std::is_convertible_v<U*, T*>
	TSharedPtr(const TSharedRef<U, Mode>& Other)
		: TSharedPtr(Other.Shared)
	{
	}

	// [KAWAII KawaiiPhysicsEdStyle.cpp]
	T* Get() const { return Handle.Count ? Pointer : nullptr; }
	T* operator->() const
	{
		check(IsValid());
		return Pointer;
	}
	// [unconfirmed]
	T& operator*() const { return *operator->(); }
	// [KAWAII AnimNode_KawaiiPhysics.cpp]
	bool IsValid() const { return Get() != nullptr; }
	// [unconfirmed]
	explicit operator bool() const { return IsValid(); }
	bool operator==(const TSharedPtr& Other) const { return Get() == Other.Get(); }
	// [KAWAII AnimNode_KawaiiPhysics.cpp]
	void Reset() { Handle = {}; }
	// [unconfirmed]
	// [KAWAII KawaiiPhysicsAuditCommandlet.cpp]
	TSharedRef<T, Mode> ToSharedRef() const
	{
		check(IsValid());
		return TSharedRef<T, Mode>(*this);
	}

private:
	template <typename, ESPMode>
	friend class TSharedPtr;
	template <typename, ESPMode>
	friend class TWeakPtr;

	template <typename U>
	void Introduce(const TSharedFromThis<U, Mode>* Object) const
	{
		Object->WeakThis = *this;
	}
	void Introduce(const void*) const {}

	T* Pointer = nullptr;
	StandIn::TCountHandle<true> Handle;
};

// [KAWAII KawaiiPhysicsAuditCommandlet.cpp]
template <typename T, ESPMode Mode>
class TSharedRef
{
public:
	// [unconfirmed]
	TSharedRef(const TSharedRef&) = default;
	TSharedRef& operator=(const TSharedRef&) = default;
	template <typename U>
		requires std::is_convertible_v<U*, T*>
	TSharedRef(const TSharedRef<U, Mode>& Other)
		: Shared(Other)
	{
	}
	T& Get() const { return *Shared; }
	T& operator*() const { return *Shared; }
	// [KAWAII SKawaiiPhysicsNodeAuditWindow.cpp]
	T* operator->() const { return Shared.Get(); }

private:
	template <typename, ESPMode>
	friend class TSharedPtr;

	explicit TSharedRef(const TSharedPtr<T, Mode>& InShared)
		: Shared(InShared)
	{
	}

	TSharedPtr<T, Mode> Shared;
};

// [KAWAII SKawaiiPhysicsNodeAuditWindow.cpp]
template <typename T, ESPMode Mode = ESPMode::ThreadSafe>
class TWeakPtr
{
public:
	// [unconfirmed]
	TWeakPtr() = default;
	template <typename U>
	TWeakPtr(const TSharedPtr<U, Mode>& Shared)
		: Pointer(Shared.Get())
		, Handle(Shared.Handle.Count)
	{
	}
	template <typename U>
	TWeakPtr(const TSharedRef<U, Mode>& Shared)
		: TWeakPtr(TSharedPtr<U, Mode>(Shared))
	{
	}
	// [CESIUM CesiumCreditSystem.cpp]
	bool IsValid() const { return Handle.Count && Handle.Count->StrongCount() > 0; }
	// [KAWAII SKawaiiPhysicsNodeAuditWindow.cpp]
	void Reset() { Handle = {}; }
	TSharedPtr<T, Mode> Pin() const
	{
		TSharedPtr<T, Mode> Pinned;
		if (Handle.Count && Handle.Count->RetainIfAlive())
		{
			Pinned.Pointer = Pointer;
			Pinned.Handle.Count = Handle.Count;
		}
		return Pinned;
	}

private:
	T* Pointer = nullptr;
	StandIn::TCountHandle<false> Handle;
};

// [CESIUM CesiumCustomization.h]
template <typename T, ESPMode Mode>
class TSharedFromThis
{
public:
	// [unconfirmed]
	TSharedRef<T, Mode> AsShared() { return WeakThis.Pin().ToSharedRef(); }
	TSharedRef<const T, Mode> AsShared() const { return WeakThis.Pin().ToSharedRef(); }

private:
	template <typename, ESPMode>
	friend class TSharedPtr;

	mutable TWeakPtr<T, Mode> WeakThis;
};

// [ALS AlsCharacterMovementComponent.cpp]
template <typename T, ESPMode Mode = ESPMode::ThreadSafe, typename... Types>
TSharedRef<T, Mode> MakeShared(Types&&... Arguments)
{
	return TSharedPtr<T, Mode>(new T(Forward<Types>(Arguments)...)).ToSharedRef();
}
