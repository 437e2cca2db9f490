#include "PosePlanTestPoses.h"

#include "Animation/AnimCurveFilter.h"
#include "Animation/AnimCurveTypes.h"
#include "Animation/AnimInstance.h"
#include "Animation/AnimSequence.h"
#include "Animation/AnimationPoseData.h"
#include "Animation/AttributesRuntime.h"
#include "BonePose.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/SkeletalMesh.h"
#include "Misc/AutomationTest.h"
#include "Misc/MemStack.h"
#include "ReferenceSkeleton.h"

namespace PosePlanTests
{
static FName ParentOf(const USkeletalMesh& Mesh, FName Bone)
{
	const FReferenceSkeleton& Reference = Mesh.GetRefSkeleton();
	const int32 Parent = Reference.GetParentIndex(Reference.FindBoneIndex(Bone));
	return Parent == INDEX_NONE ? FName() : Reference.GetBoneName(Parent);
}

FBoneContainer AllBonesOf(USkeletalMesh& Mesh)
{
	TArray<FBoneIndexType> Indices;
	for (int32 Index = 0; Index < Mesh.GetRefSkeleton().GetNum(); ++Index)
	{
		Indices.Add(static_cast<FBoneIndexType>(Index));
	}
	FBoneContainer Bones;
	Bones.InitializeTo(Indices, UE::Anim::FCurveFilterSettings(), Mesh);
#if WITH_EDITOR
	Bones.SetUseRAWData(true);
#endif
	return Bones;
}

FTestPose ReadPose(const FAnimationPoseData& Data)
{
	FTestPose Read;
	const FBoneContainer& Bones = Data.GetPose().GetBoneContainer();
	for (int32 Index = 0; Index < Data.GetPose().GetNumBones(); ++Index)
	{
		Read.Bones.Add(
			Bones.GetReferenceSkeleton().GetBoneName(Bones.GetBoneIndicesArray()[Index]), Data.GetPose()[FCompactPoseBoneIndex(Index)]);
	}
	Data.GetCurve().ForEachElement([&Read](const UE::Anim::FCurveElement& Curve) { Read.Curves.Add(Curve.Name, Curve.Value); });
	return Read;
}

FTestPose MakePose(const FBoneContainer& Bones, TFunctionRef<void(FAnimationPoseData&)> Fill)
{
	const FMemMark Mark(FMemStack::Get());
	FCompactPose Pose;
	Pose.SetBoneContainer(&Bones);
	Pose.ResetToRefPose();
	FBlendedCurve Curve;
	Curve.InitFrom(Bones);
	UE::Anim::FStackAttributeContainer Attributes;
	FAnimationPoseData Data(Pose, Curve, Attributes);
	Fill(Data);
	return ReadPose(Data);
}

FTestPose ReferencePose(USkeletalMesh& Mesh)
{
	FTestPose Pose;
	const FReferenceSkeleton& Reference = Mesh.GetRefSkeleton();
	for (int32 Index = 0; Index < Reference.GetNum(); ++Index)
	{
		Pose.Bones.Add(Reference.GetBoneName(Index), Reference.GetRefBonePose()[Index]);
	}
	return Pose;
}

FTestPose EnginePose(const UAnimSequence& Sequence, USkeletalMesh& Mesh, double Time, bool bLockRoot)
{
	return MakePose(AllBonesOf(Mesh),
		[&](FAnimationPoseData& Data) { Sequence.GetAnimationPose(Data, FAnimExtractContext(Time, bLockRoot, {}, false)); });
}

FTestPose ShownPose(USkeletalMeshComponent& Mesh)
{
	FTestPose Pose;
	const TArray<FTransform> Transforms = Mesh.GetBoneSpaceTransforms();
	for (int32 Index = 0; Index < Transforms.Num(); ++Index)
	{
		Pose.Bones.Add(Mesh.GetSkeletalMeshAsset()->GetRefSkeleton().GetBoneName(Index), Transforms[Index]);
	}
	return Pose;
}

FTestPose BonesOf(FTestPose Pose)
{
	Pose.Curves.Reset();
	return Pose;
}

FTestPose Blended(const FTestPose& From, const FTestPose& To, float Alpha)
{
	FTestPose Pose = From;
	for (auto& Bone : Pose.Bones)
	{
		Bone.Value.Blend(From.Bones[Bone.Key], To.Bones[Bone.Key], Alpha);
	}
	for (auto& Curve : Pose.Curves)
	{
		Curve.Value *= 1.0f - Alpha;
	}
	for (const auto& Curve : To.Curves)
	{
		Pose.Curves.Add(Curve.Key, Pose.Curves.FindRef(Curve.Key) + Alpha * Curve.Value);
	}
	return Pose;
}

FTestPose Layered(const FTestPose& Base, const FTestPose& Over, const USkeletalMesh& Mesh, FName FirstBone)
{
	FTestPose Pose = Base;
	for (auto& Bone : Pose.Bones)
	{
		for (FName Above = Bone.Key; !Above.IsNone(); Above = ParentOf(Mesh, Above))
		{
			if (Above == FirstBone)
			{
				Bone.Value = Over.Bones[Bone.Key];
			}
		}
	}
	for (const auto& Curve : Over.Curves)
	{
		Pose.Curves.Add(Curve.Key, Curve.Value);
	}
	return Pose;
}

FTestPose WithAdditive(const FTestPose& Base, const FTestPose& Difference, float Weight, const USkeletalMesh& Mesh, bool bMeshSpace)
{
	const auto Turned = [&](FName Bone)
	{
		const FQuat Turn = FQuat::FastLerp(FQuat::Identity, Difference.Bones[Bone].GetRotation(), Weight).GetNormalized();
		return Turn * (bMeshSpace ? InComponentSpace(Base, Mesh, Bone) : Base.Bones[Bone]).GetRotation();
	};
	FTestPose Pose = Base;
	for (auto& Bone : Pose.Bones)
	{
		const FName Parent = ParentOf(Mesh, Bone.Key);
		const FTransform& Change = Difference.Bones[Bone.Key];
		Bone.Value = FTransform(bMeshSpace && !Parent.IsNone() ? Turned(Parent).Inverse() * Turned(Bone.Key) : Turned(Bone.Key),
			Bone.Value.GetTranslation() + Change.GetTranslation() * Weight,
			Bone.Value.GetScale3D() * (FVector::OneVector + Change.GetScale3D() * Weight));
	}
	for (const auto& Curve : Difference.Curves)
	{
		Pose.Curves.Add(Curve.Key, Pose.Curves.FindRef(Curve.Key) + Weight * Curve.Value);
	}
	return Pose;
}

FTransform InComponentSpace(const FTestPose& Pose, const USkeletalMesh& Mesh, FName Bone)
{
	return Bone.IsNone() ? FTransform::Identity : Pose.Bones[Bone] * InComponentSpace(Pose, Mesh, ParentOf(Mesh, Bone));
}

bool TestPose(FAutomationTestBase& Test, const FString& What, const FTestPose& Actual, const FTestPose& Expected)
{
	// For a quaternion's parts, for scales and for curves.
	constexpr double UnitTolerance = 2e-4;
	for (const auto& Bone : Expected.Bones)
	{
		const FTransform* Found = Actual.Bones.Find(Bone.Key);
		if (Found == nullptr || !Found->GetTranslation().Equals(Bone.Value.GetTranslation(), PositionTolerance) ||
			!Found->GetRotation().Equals(Bone.Value.GetRotation(), UnitTolerance) ||
			!Found->GetScale3D().Equals(Bone.Value.GetScale3D(), UnitTolerance))
		{
			Test.AddError(FString::Printf(TEXT("%s: bone %s is %s, not %s"), *What, *Bone.Key.ToString(),
				Found != nullptr ? *Found->ToString() : TEXT("missing"), *Bone.Value.ToString()));
			return false;
		}
	}
	for (const auto& Curve : Expected.Curves)
	{
		if (!Test.TestEqual(What + TEXT(": curve ") + Curve.Key.ToString(), Actual.Curves.FindRef(Curve.Key), Curve.Value,
				static_cast<float>(UnitTolerance)))
		{
			return false;
		}
	}
	return Test.TestFalse(What + TEXT(": nothing is expected"), Expected.Bones.IsEmpty());
}

bool TestShows(FAutomationTestBase& Test, const FString& What, USkeletalMeshComponent& Mesh, const FTestPose& Expected)
{
	FTestPose Actual = ShownPose(Mesh);
	for (const auto& Curve : Expected.Curves)
	{
		Actual.Curves.Add(Curve.Key, Mesh.GetAnimInstance()->GetCurveValue(Curve.Key));
	}
	return TestPose(Test, What, Actual, Expected);
}
} // namespace PosePlanTests
