#pragma once

#include "Templates/UnrealTemplate.h"

// [CESIUM CesiumCustomization.h]
template <typename T>
class TUniquePtr
{
public:
	// [unconfirmed]
	TUniquePtr() = default;
	TUniquePtr(TYPE_OF_NULLPTR) {}
	explicit TUniquePtr(T* InPointer)
		: Pointer(InPointer)
	{
	}
	TUniquePtr(TUniquePtr&& Other)
		: Pointer(Other.Release())
	{
	}
	template <typename U>
		requires std::is_convertible_v<U*, T*>
	TUniquePtr(TUniquePtr<U>&& Other)
		: Pointer(Other.Release())
	{
	}
	~TUniquePtr() { Reset(); }
	TUniquePtr& operator=(TUniquePtr&& Other)
	{
		Reset(Other.Release());
		return *this;
	}

	// [CESIUM CesiumGltfComponent.cpp]
	T* Get() const { return Pointer; }
	T* operator->() const { return Pointer; }
	// [unconfirmed]
	T& operator*() const { return *Pointer; }
	// [CESIUM CesiumVoxelShaderBuilder.cpp]
	bool IsValid() const { return Pointer != nullptr; }
	// [unconfirmed]
	explicit operator bool() const { return IsValid(); }
	bool operator==(TYPE_OF_NULLPTR) const { return !Pointer; }
	// [ACL AnimationCompressionLibraryDatabase.cpp]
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

// [ACL AnimationCompressionLibraryDatabase.cpp]
template <typename T, typename... Types>
TUniquePtr<T> MakeUnique(Types&&... Arguments)
{
	return TUniquePtr<T>(new T(Forward<Types>(Arguments)...));
}
