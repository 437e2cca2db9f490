#pragma once

#include "Templates/TypeHash.h"
#include "Templates/UnrealTemplate.h"

template <typename T>
struct TObjectPtr
{
	// [unconfirmed]
	TObjectPtr() = default;
	TObjectPtr(TYPE_OF_NULLPTR) {}
	template <typename U>
		requires std::is_convertible_v<U*, T*>
	TObjectPtr(U* Object) : Pointer(Object) {}
	template <typename U>
		requires std::is_convertible_v<U*, T*>
	TObjectPtr(const TObjectPtr<U>& Other) : Pointer(Other.Get()) {}

	T* Get() const { return Pointer; }
	operator T*() const { return Pointer; }
	T* operator->() const { return Pointer; }
	T& operator*() const { return *Pointer; }
	friend uint32 GetTypeHash(const TObjectPtr& Object) { return GetTypeHash(Object.Pointer); }

private:
	T* Pointer = nullptr;
};
