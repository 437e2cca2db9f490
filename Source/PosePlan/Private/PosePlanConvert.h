#pragma once

#include "CoreMinimal.h"
#include "PosePlanBridge.h"
#include "PosePlanTypes.h"

#include <array>

class UAnimSequenceBase;

/** Copies between the engine's types and the bridge's. Axes and units are the same on both sides. */
namespace PosePlan
{
/** Without a terminator. Keep it for as long as a slice of it is in use. */
TArray<uint8> ToUtf8(const FString& Text);

FString ToText(rust::Slice<const uint8> Utf8);
FString ToText(const rust::Vec<uint8>& Utf8);

/** Cuts text that is too long for a name, which would otherwise be fatal. */
FName ToName(const FString& Text);

poseplan::Additive GetAdditiveKind(const UAnimSequenceBase& Asset);

poseplan::Space ToSpace(EPosePlanSpace Space);

/** INDEX_NONE, which is also the bridge's index of nothing, if the name is absent. */
inline int32 FindIndex(const TMap<FName, int32>& Indices, FName Name)
{
	if (const int32* Found = Indices.Find(Name))
	{
		return *Found;
	}
	return INDEX_NONE;
}

template <typename ElementType, typename AllocatorType>
rust::Slice<const ElementType> ToSlice(const TArray<ElementType, AllocatorType>& Array)
{
	return {Array.GetData(), static_cast<size_t>(Array.Num())};
}

inline rust::Slice<const uint8> ToSlice(TConstArrayView<uint8> Bytes)
{
	return {Bytes.GetData(), static_cast<size_t>(Bytes.Num())};
}

template <typename ElementType>
rust::Slice<ElementType> ToMutableSlice(TArray<ElementType>& Array)
{
	return {Array.GetData(), static_cast<size_t>(Array.Num())};
}

inline std::array<double, 3> ToWide(const FVector& Vector)
{
	return {Vector.X, Vector.Y, Vector.Z};
}

inline std::array<double, 4> ToWide(const FQuat& Rotation)
{
	return {Rotation.X, Rotation.Y, Rotation.Z, Rotation.W};
}

inline poseplan::WideTransform ToWide(const FTransform& Transform)
{
	return {ToWide(Transform.GetTranslation()), ToWide(Transform.GetRotation()), ToWide(Transform.GetScale3D())};
}

inline poseplan::Vector ToBridge(const FVector& Vector)
{
	return {static_cast<float>(Vector.X), static_cast<float>(Vector.Y), static_cast<float>(Vector.Z)};
}

inline poseplan::Rotation ToBridge(const FQuat& Rotation)
{
	return {static_cast<float>(Rotation.X), static_cast<float>(Rotation.Y), static_cast<float>(Rotation.Z), static_cast<float>(Rotation.W)};
}

inline poseplan::Transform ToBridge(const FTransform& Transform)
{
	return {ToBridge(Transform.GetTranslation()), ToBridge(Transform.GetRotation()), ToBridge(Transform.GetScale3D())};
}

using FTrajectory = TArray<poseplan::TrajectorySample, TInlineAllocator<16>>;

inline FTrajectory ToBridge(const TArray<FPosePlanTrajectorySample>& Samples)
{
	FTrajectory Converted;
	for (const FPosePlanTrajectorySample& Sample : Samples)
	{
		Converted.Add(poseplan::TrajectorySample{Sample.Time, ToWide(Sample.Position), Sample.Yaw});
	}
	return Converted;
}

inline poseplan::PoseBone ToPoseBone(const FTransform& Transform)
{
	const auto [Translation, Rotation, Scale] = ToBridge(Transform);
	return {{Rotation.x, Rotation.y, Rotation.z, Rotation.w}, {Translation.x, Translation.y, Translation.z, 0.0f},
		{Scale.x, Scale.y, Scale.z, 0.0f}};
}

inline FVector ToVector(const poseplan::Vector& Vector)
{
	return FVector(Vector.x, Vector.y, Vector.z);
}

inline FTransform ToTransform(const poseplan::Transform& Transform)
{
	const auto& [Translation, Rotation, Scale] = Transform;
	return FTransform(FQuat(Rotation.x, Rotation.y, Rotation.z, Rotation.w), FVector(Translation.x, Translation.y, Translation.z),
		FVector(Scale.x, Scale.y, Scale.z));
}

inline FTransform ToTransform(const poseplan::PoseBone& Bone)
{
	const auto& [Rotation, Translation, Scale] = Bone;
	return FTransform(FQuat(Rotation[0], Rotation[1], Rotation[2], Rotation[3]), FVector(Translation[0], Translation[1], Translation[2]),
		FVector(Scale[0], Scale[1], Scale[2]));
}
} // namespace PosePlan
