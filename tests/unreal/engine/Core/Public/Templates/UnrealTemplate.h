#pragma once

#include "CoreTypes.h"

#include <initializer_list>
#include <new>
#include <type_traits>

// [KAWAII AnimNode_KawaiiPhysics.cpp]
template <typename T>
constexpr std::remove_reference_t<T>&& MoveTemp(T&& Object)
{
	static_assert(std::is_lvalue_reference_v<T>, "MoveTemp called on an rvalue");
	static_assert(!std::is_const_v<std::remove_reference_t<T>>, "MoveTemp called on a const object");
	return static_cast<std::remove_reference_t<T>&&>(Object);
}

// [ALS AlsAnimationInstance.cpp]
template <typename T>
constexpr T&& Forward(std::remove_reference_t<T>& Object)
{
	return static_cast<T&&>(Object);
}

// [unconfirmed]
template <typename T>
T&& DeclVal();

// [KAWAII KawaiiPhysicsSharedCollisionSubsystem.cpp]
template <typename T>
void Swap(T& A, T& B)
{
	T Held = MoveTemp(A);
	A = MoveTemp(B);
	B = MoveTemp(Held);
}

// [CESIUM CesiumIonSession.cpp]
template <typename T, SIZE_T Count>
char (&UEArrayCountHelper(const T (&)[Count]))[Count + 1];
// [KAWAII AnimNode_KawaiiPhysicsCollision.cpp]
#define UE_ARRAY_COUNT(Array) (sizeof(UEArrayCountHelper(Array)) - 1)

// [ACL ACLPluginModule.cpp]
template <typename T>
struct TGuardValue
{
	// [unconfirmed]
	TGuardValue(T& ReferenceValue, const T& NewValue)
		: Guarded(ReferenceValue)
		, Original(ReferenceValue)
	{
		Guarded = NewValue;
	}
	~TGuardValue() { Guarded = Original; }
	UE_NONCOPYABLE(TGuardValue)

private:
	T& Guarded;
	T Original;
};
