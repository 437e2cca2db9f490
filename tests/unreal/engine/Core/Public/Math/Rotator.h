#pragma once

#include "Math/Quat.h"

namespace UE::Math
{
// [CESIUM CesiumGlobeAnchorCustomization.cpp]
template <typename T>
struct TRotator
{
	T Pitch;
	T Yaw;
	T Roll;

	// [ALS AlsAnimationInstance.cpp]
	static const TRotator ZeroRotator;

	// [unconfirmed]
	TRotator() = default;
	constexpr TRotator(T InPitch, T InYaw, T InRoll)
		: Pitch(InPitch)
		, Yaw(InYaw)
		, Roll(InRoll)
	{
	}

	// [ALS AlsCharacter.cpp]
	/** Roll, then pitch, then yaw, in degrees. Yaw turns forward to the right, and pitch turns it up. */
	TQuat<T> Quaternion() const
	{
		return TQuat<T>(TVector<T>::UpVector, FMath::DegreesToRadians(Yaw)) *
			TQuat<T>(TVector<T>::RightVector, FMath::DegreesToRadians(-Pitch)) *
			TQuat<T>(TVector<T>::ForwardVector, FMath::DegreesToRadians(-Roll));
	}
};

template <typename T>
const TRotator<T> TRotator<T>::ZeroRotator(0, 0, 0);
}
