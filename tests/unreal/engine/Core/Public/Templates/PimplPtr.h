#pragma once

#include "Templates/UnrealTemplate.h"

// [unconfirmed]
template <typename T>
struct TPimplPtr
{
	TPimplPtr() = default;
	TPimplPtr(TYPE_OF_NULLPTR) {}
	TPimplPtr(TPimplPtr&& Other) { *this = MoveTemp(Other); }
	~TPimplPtr() { Reset(); }
	TPimplPtr& operator=(TPimplPtr&& Other)
	{
		if (this != &Other)
		{
			Reset();
			Swap(Pointer, Other.Pointer);
			Delete = Other.Delete;
		}
		return *this;
	}

	T* Get() const { return Pointer; }
	T* operator->() const { return Pointer; }
	T& operator*() const { return *Pointer; }
	bool IsValid() const { return Pointer != nullptr; }
	explicit operator bool() const { return IsValid(); }
	void Reset()
	{
		if (T* const Old = Pointer)
		{
			Pointer = nullptr;
			Delete(Old);
		}
	}

private:
	template <typename U, typename... Types>
	friend TPimplPtr<U> MakePimpl(Types&&...);

	T* Pointer = nullptr;
	void (*Delete)(T*) = nullptr;
};

template <typename T, typename... Types>
TPimplPtr<T> MakePimpl(Types&&... Arguments)
{
	TPimplPtr<T> Made;
	Made.Pointer = new T(Forward<Types>(Arguments)...);
	Made.Delete = [](T* Old) { delete Old; };
	return Made;
}
