#pragma once

#include "CoreMinimal.h"

namespace StandIn
{
inline FTransform EmptySum()
{
	return FTransform(FQuat(0, 0, 0, 0), FVector::ZeroVector, FVector::ZeroVector);
}

/** One term of a weighted sum, by the shorter arc. The sum's rotation is normalised at the end. */
inline FTransform AddWeighted(const FTransform& Sum, const FTransform& Term, double Weight)
{
	const double Sign = (Sum.GetRotation() | Term.GetRotation()) < 0 ? -1 : 1;
	return FTransform(Sum.GetRotation() + Term.GetRotation() * (Sign * Weight), Sum.GetTranslation() + Term.GetTranslation() * Weight,
		Sum.GetScale3D() + Term.GetScale3D() * Weight);
}

/** No change has zero scale. */
inline FTransform AdditiveDelta(const FTransform& Pose, const FTransform& Base)
{
	return FTransform(Pose.GetRotation() * Base.GetRotation().Inverse(), Pose.GetTranslation() - Base.GetTranslation(),
		Pose.GetRelativeTransform(Base).GetScale3D() - FVector(1.0));
}

inline FTransform ApplyAdditive(const FTransform& Base, const FTransform& Delta, double Weight)
{
	const FQuat Turn = FQuat::FastLerp(FQuat::Identity, Delta.GetRotation(), Weight).GetNormalized();
	return FTransform(Turn * Base.GetRotation(), Base.GetTranslation() + Delta.GetTranslation() * Weight,
		Base.GetScale3D() * (FVector(1.0) + Delta.GetScale3D() * Weight));
}

template <typename ParentOfType>
void RotationsToMeshSpace(TArrayView<FTransform> Bones, ParentOfType ParentOf)
{
	for (int32 Bone = 1; Bone < Bones.Num(); ++Bone)
	{
		Bones[Bone].SetRotation(Bones[ParentOf(Bone)].GetRotation() * Bones[Bone].GetRotation());
	}
}

template <typename ParentOfType>
void RotationsToLocalSpace(TArrayView<FTransform> Bones, ParentOfType ParentOf)
{
	for (int32 Bone = Bones.Num() - 1; Bone > 0; --Bone)
	{
		Bones[Bone].SetRotation(Bones[ParentOf(Bone)].GetRotation().Inverse() * Bones[Bone].GetRotation());
	}
}
}
