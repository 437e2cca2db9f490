#pragma once

#include "Containers/UnrealString.h"
#include "Math/MathFwd.h"
#include "Math/UnrealMathUtility.h"

namespace UE::Math
{
// [ALS AlsCharacter_Actions.cpp]
template <typename T>
struct TVector
{
	T X;
	T Y;
	T Z;

	static const TVector ZeroVector;
	static const TVector OneVector;
	// [KAWAII KawaiiPhysicsTransientForceTest.cpp]
	static const TVector ForwardVector;
	static const TVector RightVector;
	// [ALS AlsAnimationInstance.cpp]
	static const TVector UpVector;

	// [unconfirmed]
	TVector() = default;
	constexpr TVector(T InX, T InY, T InZ)
		: X(InX)
		, Y(InY)
		, Z(InZ)
	{
	}
	explicit constexpr TVector(T InF)
		: X(InF)
		, Y(InF)
		, Z(InF)
	{
	}
	template <typename U>
	explicit TVector(const TVector<U>& From)
		: X(T(From.X))
		, Y(T(From.Y))
		, Z(T(From.Z))
	{
	}

	TVector operator+(const TVector& V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
	TVector operator-(const TVector& V) const { return {X - V.X, Y - V.Y, Z - V.Z}; }
	TVector operator*(const TVector& V) const { return {X * V.X, Y * V.Y, Z * V.Z}; }
	TVector operator/(const TVector& V) const { return {X / V.X, Y / V.Y, Z / V.Z}; }
	TVector operator*(T Scale) const { return *this * TVector(Scale); }
	TVector operator/(T Scale) const { return *this / TVector(Scale); }
	friend TVector operator*(T Scale, const TVector& V) { return V * Scale; }
	TVector operator-() const { return {-X, -Y, -Z}; }
	TVector operator+=(const TVector& V) { return *this = *this + V; }
	TVector operator-=(const TVector& V) { return *this = *this - V; }
	TVector operator*=(T Scale) { return *this = *this * Scale; }
	bool operator==(const TVector& V) const { return X == V.X && Y == V.Y && Z == V.Z; }
	// [KAWAII SKawaiiPhysicsWindScopeWindow.cpp]
	T& operator[](int32 Index)
	{
		check(Index >= 0 && Index < 3);
		return Index == 0 ? X : Index == 1 ? Y : Z;
	}
	T operator[](int32 Index) const { return TVector(*this)[Index]; }

	// [KAWAII AnimNode_KawaiiPhysicsCollision.cpp]
	static T DotProduct(const TVector& A, const TVector& B) { return A.X * B.X + A.Y * B.Y + A.Z * B.Z; }
	static TVector CrossProduct(const TVector& A, const TVector& B)
	{
		return {A.Y * B.Z - A.Z * B.Y, A.Z * B.X - A.X * B.Z, A.X * B.Y - A.Y * B.X};
	}
	T SizeSquared() const { return DotProduct(*this, *this); }
	T Size() const { return FMath::Sqrt(SizeSquared()); }
	// [KAWAII AnimNode_KawaiiPhysicsSyncBone.cpp]
	T Length() const { return Size(); }
	// [unconfirmed]
	T GetAbsMax() const { return FMath::Max(FMath::Max(FMath::Abs(X), FMath::Abs(Y)), FMath::Abs(Z)); }
	// [KAWAII AnimNode_KawaiiPhysicsCollision.cpp]
	TVector GetSafeNormal(T Tolerance = UE_SMALL_NUMBER) const { return SizeSquared() < Tolerance ? ZeroVector : *this / Size(); }
	bool IsNearlyZero(T Tolerance = UE_KINDA_SMALL_NUMBER) const { return !ContainsNaN() && GetAbsMax() <= Tolerance; }
	// [KAWAII KawaiiPhysicsCollisionTest.cpp]
	bool Equals(const TVector& V, T Tolerance = UE_KINDA_SMALL_NUMBER) const { return (*this - V).IsNearlyZero(Tolerance); }
	// [unconfirmed]
	bool ContainsNaN() const { return !FMath::IsFinite(X) || !FMath::IsFinite(Y) || !FMath::IsFinite(Z); }
	// [KAWAII KawaiiPhysicsCollisionTest.cpp]
	FString ToString() const { return FString::Printf(TEXT("X=%3.3f Y=%3.3f Z=%3.3f"), X, Y, Z); }
};

template <typename T>
const TVector<T> TVector<T>::ZeroVector(0, 0, 0);
template <typename T>
const TVector<T> TVector<T>::OneVector(1, 1, 1);
template <typename T>
const TVector<T> TVector<T>::ForwardVector(1, 0, 0);
template <typename T>
const TVector<T> TVector<T>::RightVector(0, 1, 0);
template <typename T>
const TVector<T> TVector<T>::UpVector(0, 0, 1);
}
