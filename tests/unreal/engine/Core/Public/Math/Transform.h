#pragma once

#include "Math/Quat.h"
#include "Math/Rotator.h"
#include "Math/Vector.h"

namespace UE::Math
{
// [ALS AlsAnimationInstance.cpp]
template <typename T>
struct alignas(16) TTransform
{
	static const TTransform Identity;

	// [unconfirmed]
	constexpr TTransform()
		: TTransform(TQuat<T>(0, 0, 0, 1), TVector<T>(0), TVector<T>(1))
	{
	}
	constexpr TTransform(const TQuat<T>& InRotation, const TVector<T>& InTranslation, const TVector<T>& InScale3D = TVector<T>(1))
		: Rotation(InRotation)
		, Translation(InTranslation)
		, Scale3D(InScale3D)
	{
	}
	TTransform(const TRotator<T>& InRotation, const TVector<T>& InTranslation, const TVector<T>& InScale3D = TVector<T>(1))
		: TTransform(InRotation.Quaternion(), InTranslation, InScale3D)
	{
	}
	explicit TTransform(const TVector<T>& InTranslation)
		: TTransform(TQuat<T>::Identity, InTranslation)
	{
	}
	explicit TTransform(const TQuat<T>& InRotation)
		: TTransform(InRotation, TVector<T>(0))
	{
	}
	explicit TTransform(const TRotator<T>& InRotation)
		: TTransform(InRotation, TVector<T>(0))
	{
	}

	// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
	TQuat<T> GetRotation() const { return Rotation; }
	TVector<T> GetTranslation() const { return Translation; }
	TVector<T> GetScale3D() const { return Scale3D; }
	void SetRotation(const TQuat<T>& NewRotation) { Rotation = NewRotation; }
	void SetTranslation(const TVector<T>& NewTranslation) { Translation = NewTranslation; }
	void SetScale3D(const TVector<T>& NewScale3D) { Scale3D = NewScale3D; }
	// [unconfirmed]
	void SetComponents(const TQuat<T>& InRotation, const TVector<T>& InTranslation, const TVector<T>& InScale3D)
	{
		*this = TTransform(InRotation, InTranslation, InScale3D);
	}
	// [KAWAII AnimNode_KawaiiPhysicsCollision.cpp]
	void AddToTranslation(const TVector<T>& DeltaTranslation) { Translation += DeltaTranslation; }
	// [KAWAII KawaiiPhysicsEditMode.cpp]
	void NormalizeRotation() { Rotation.Normalize(); }
	// [unconfirmed]
	bool IsRotationNormalized() const { return Rotation.IsNormalized(); }

	// [KAWAII KawaiiPhysicsExternalForce_ProceduralWind.cpp]
	TVector<T> TransformVector(const TVector<T>& V) const { return Rotation.RotateVector(Scale3D * V); }
	TVector<T> TransformPosition(const TVector<T>& V) const { return TransformVector(V) + Translation; }
	// [unconfirmed]
	TVector<T> InverseTransformVector(const TVector<T>& V) const { return Rotation.UnrotateVector(V) * InverseScale(); }
	// [KAWAII AnimNode_KawaiiPhysicsModifyBones.cpp]
	TVector<T> InverseTransformPosition(const TVector<T>& V) const { return InverseTransformVector(V - Translation); }
	TQuat<T> InverseTransformRotation(const TQuat<T>& Q) const { return Rotation.Inverse() * Q; }
	// [KAWAII AnimNode_KawaiiPhysicsSimulation.cpp]
	TTransform Inverse() const { return {Rotation.Inverse(), Rotation.UnrotateVector(InverseScale() * -Translation), InverseScale()}; }
	// [unconfirmed]
	TTransform GetRelativeTransform(const TTransform& Other) const
	{
		return {Other.InverseTransformRotation(Rotation), Other.InverseTransformPosition(Translation), Scale3D * Other.InverseScale()};
	}
	void Blend(const TTransform& Atom1, const TTransform& Atom2, float Alpha)
	{
		SetComponents(TQuat<T>::FastLerp(Atom1.Rotation, Atom2.Rotation, Alpha).GetNormalized(),
			FMath::Lerp(Atom1.Translation, Atom2.Translation, Alpha), FMath::Lerp(Atom1.Scale3D, Atom2.Scale3D, Alpha));
	}

	// [KAWAII AnimNode_KawaiiPhysics.h]
	bool Equals(const TTransform& Other, T Tolerance = UE_KINDA_SMALL_NUMBER) const
	{
		return Rotation.Equals(Other.Rotation, Tolerance) && Translation.Equals(Other.Translation, Tolerance) &&
			Scale3D.Equals(Other.Scale3D, Tolerance);
	}
	// [unconfirmed]
	bool ContainsNaN() const { return Rotation.ContainsNaN() || Translation.ContainsNaN() || Scale3D.ContainsNaN(); }
	FString ToString() const { return Translation.ToString() + TEXT("|") + Rotation.ToString() + TEXT("|") + Scale3D.ToString(); }

	// [PY] MathLibrary.compose_transforms: this transform applies first.
	TTransform operator*(const TTransform& Other) const
	{
		return {Other.Rotation * Rotation, Other.TransformPosition(Translation), Scale3D * Other.Scale3D};
	}

protected:
	// [API TTransform]; the access and the padding are [unconfirmed]
	TQuat<T> Rotation;
	alignas(16) TVector<T> Translation;
	alignas(16) TVector<T> Scale3D;

private:
	TVector<T> InverseScale() const
	{
		const auto Reciprocal = [](T Value) { return FMath::IsNearlyZero(Value) ? 0 : 1 / Value; };
		return {Reciprocal(Scale3D.X), Reciprocal(Scale3D.Y), Reciprocal(Scale3D.Z)};
	}
};

template <typename T>
const TTransform<T> TTransform<T>::Identity;
}

static_assert(sizeof(FTransform) == 96);
