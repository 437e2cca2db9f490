#pragma once

#include "Math/Vector.h"

namespace UE::Math
{
// [ALS AlsRotation.h]
template <typename T>
struct alignas(16) TQuat
{
	T X;
	T Y;
	T Z;
	T W;

	// [ALS AlsAnimationInstance.cpp]
	static const TQuat Identity;

	// [unconfirmed]
	TQuat() = default;
	constexpr TQuat(T InX, T InY, T InZ, T InW)
		: X(InX)
		, Y(InY)
		, Z(InZ)
		, W(InW)
	{
	}
	TQuat(TVector<T> Axis, T AngleRad)
		: TQuat(FromParts(Axis * FMath::Sin(AngleRad / 2), FMath::Cos(AngleRad / 2)))
	{
	}
	explicit TQuat(const TRotator<T>& R)
		: TQuat(R.Quaternion())
	{
	}
	template <typename U>
	explicit TQuat(const TQuat<U>& From)
		: X(T(From.X))
		, Y(T(From.Y))
		, Z(T(From.Z))
		, W(T(From.W))
	{
	}

	/** Applies Q first. */
	TQuat operator*(const TQuat& Q) const
	{
		const TVector<T> A = Imaginary();
		const TVector<T> B = Q.Imaginary();
		return FromParts(B * W + A * Q.W + TVector<T>::CrossProduct(A, B), W * Q.W - TVector<T>::DotProduct(A, B));
	}
	TQuat operator*(T Scale) const { return {X * Scale, Y * Scale, Z * Scale, W * Scale}; }
	TQuat operator+(const TQuat& Q) const { return {X + Q.X, Y + Q.Y, Z + Q.Z, W + Q.W}; }
	T operator|(const TQuat& Q) const { return X * Q.X + Y * Q.Y + Z * Q.Z + W * Q.W; }
	bool operator==(const TQuat& Q) const { return Imaginary() == Q.Imaginary() && W == Q.W; }

	// [ALS AlsCharacter.cpp]
	TQuat Inverse() const { return {-X, -Y, -Z, W}; }
	// [unconfirmed]
	T SizeSquared() const { return *this | *this; }
	bool IsNormalized() const { return FMath::Abs(1 - SizeSquared()) < T(0.01); }
	// [KAWAII KawaiiPhysicsMirrorLimitsTest.cpp]
	TQuat GetNormalized(T Tolerance = UE_SMALL_NUMBER) const
	{
		return SizeSquared() < Tolerance ? Identity : *this * (1 / FMath::Sqrt(SizeSquared()));
	}
	// [KAWAII KawaiiPhysicsMirrorUtils.cpp]
	void Normalize(T Tolerance = UE_SMALL_NUMBER) { *this = GetNormalized(Tolerance); }
	TVector<T> RotateVector(TVector<T> V) const
	{
		const TVector<T> Twice = TVector<T>::CrossProduct(Imaginary(), V) * 2;
		return V + Twice * W + TVector<T>::CrossProduct(Imaginary(), Twice);
	}
	TVector<T> UnrotateVector(TVector<T> V) const { return Inverse().RotateVector(V); }
	// [unconfirmed]
	bool Equals(const TQuat& Q, T Tolerance = UE_KINDA_SMALL_NUMBER) const
	{
		const TQuat Difference = *this + Q * ((*this | Q) < 0 ? 1 : -1);
		return Difference.Imaginary().IsNearlyZero(Tolerance) && FMath::Abs(Difference.W) <= Tolerance;
	}
	bool ContainsNaN() const { return Imaginary().ContainsNaN() || !FMath::IsFinite(W); }
	FString ToString() const { return FString::Printf(TEXT("X=%.9f Y=%.9f Z=%.9f W=%.9f"), X, Y, Z, W); }

	// [ALS AlsAnimationInstance.cpp]
	/** Takes the shorter arc, and leaves the result unnormalised. */
	static TQuat FastLerp(const TQuat& A, const TQuat& B, T Alpha) { return B * Alpha + A * ((A | B) < 0 ? Alpha - 1 : 1 - Alpha); }
	// [VRM4U AnimNode_VrmConstraint.cpp]
	static TQuat FindBetweenNormals(const TVector<T>& A, const TVector<T>& B)
	{
		const T Real = 1 + TVector<T>::DotProduct(A, B);
		const TVector<T> Across = FMath::Abs(A.X) > FMath::Abs(A.Y) ? TVector<T>(-A.Z, 0, A.X) : TVector<T>(0, -A.Z, A.Y);
		return (Real < T(1e-6) ? FromParts(Across, 0) : FromParts(TVector<T>::CrossProduct(A, B), Real)).GetNormalized();
	}

private:
	static TQuat FromParts(const TVector<T>& V, T Real) { return {V.X, V.Y, V.Z, Real}; }
	TVector<T> Imaginary() const { return {X, Y, Z}; }
};

template <typename T>
const TQuat<T> TQuat<T>::Identity(0, 0, 0, 1);
}
