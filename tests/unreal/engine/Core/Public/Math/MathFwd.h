#pragma once

namespace UE::Math
{
template <typename T>
struct TVector;
template <typename T>
struct TQuat;
template <typename T>
struct TRotator;
template <typename T>
struct TTransform;
}

// [ALS AlsAnimationInstance.cpp]
using FVector = UE::Math::TVector<double>;
using FVector3f = UE::Math::TVector<float>;
using FQuat = UE::Math::TQuat<double>;
using FQuat4f = UE::Math::TQuat<float>;
using FRotator = UE::Math::TRotator<double>;
using FTransform = UE::Math::TTransform<double>;
