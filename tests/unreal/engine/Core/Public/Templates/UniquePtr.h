#pragma once

#include "Templates/UnrealTemplate.h"

template <typename T>
class TUniquePtr
{
public:
	// [unconfirmed]
	TUniquePtr() = default;
	TUniquePtr(TYPE_OF_NULLPTR) {}
	explicit TUniquePtr(T* InPointer) : Pointer(InPointer) {}
	TUniquePtr(TUniquePtr&& Other) : Pointer(Other.Release()) {}
	template <typename U>
		requires std::is_convertible_v<U*, T*>
	TUniquePtr(TUniquePtr<U>&& Other) : Pointer(Other.Release()) {}
	~TUniquePtr() { Reset(); }
	TUniquePtr& operator=(TUniquePtr&& Other) { Reset(Other.Release()); return *this; }

	T* Get() const { return Pointer; }
	T* operator->() const { return Pointer; }
	T& operator*() const { return *Pointer; }
	bool IsValid() const { return Pointer != nullptr; }
	explicit operator bool() const { return IsValid(); }
	bool operator==(TYPE_OF_NULLPTR) const { return !Pointer; }
	T* Release()
	{
		T* const Released = Pointer;
		Pointer = nullptr;
		return Released;
	}
	void Reset(T* InPointer = nullptr)
	{
		T* const Old = Pointer;
		Pointer = InPointer;
		delete Old;
	}

private:
	T* Pointer = nullptr;
};

// [unconfirmed]
template <typename T, typename... Types>
TUniquePtr<T> MakeUnique(Types&&... Arguments) { return TUniquePtr<T>(new T(Forward<Types>(Arguments)...)); }
