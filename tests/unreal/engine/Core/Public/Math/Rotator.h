#pragma once

#include "Math/Quat.h"

namespace UE::Math
{
template <typename T>
struct TRotator
{
	// [unconfirmed]
	T Pitch;
	T Yaw;
	T Roll;

	static const TRotator ZeroRotator;

	TRotator() = default;
	constexpr TRotator(T InPitch, T InYaw, T InRoll) : Pitch(InPitch), Yaw(InYaw), Roll(InRoll) {}

	/** Roll, then pitch, then yaw, in degrees. Yaw turns forward to the right, and pitch turns it up. */
	TQuat<T> Quaternion() const
	{
		return TQuat<T>(TVector<T>::UpVector, FMath::DegreesToRadians(Yaw)) * TQuat<T>(TVector<T>::RightVector, FMath::DegreesToRadians(-Pitch)) * TQuat<T>(TVector<T>::ForwardVector, FMath::DegreesToRadians(-Roll));
	}
};

template <typename T> const TRotator<T> TRotator<T>::ZeroRotator(0, 0, 0);
}
