// What the plugin assumes about the engine's maths, memory, bone containers and curves. These need no world.

#include "Animation/AnimCurveTypes.h"
#include "Animation/AnimCurveUtils.h"
#include "Animation/AnimationPoseData.h"
#include "BonePose.h"
#include "HAL/UnrealMemory.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS
namespace PosePlanTests
{
DEFINE_SPEC(FPosePlanEngineDataSpec, "PosePlan.EngineFacts.Data", Anywhere)

void FPosePlanEngineDataSpec::Define()
{
	It("a quaternion is X, Y, Z, W, and a quarter turn about Z takes forward to right", [this]
	{
		const FQuat Quarter(0.0, 0.0, FMath::Sqrt(0.5), FMath::Sqrt(0.5));
		TestEqual(TEXT("Turned"), Quarter.RotateVector(FVector(1.0, 0.0, 0.0)), FVector(0.0, 1.0, 0.0));
		TestTrue(TEXT("It is a yaw of 90"), FRotator(0.0, 90.0, 0.0).Quaternion().Equals(Quarter));
	});

	It("the product of quaternions applies the right one first", [this]
	{
		const FQuat AboutZ(FVector(0.0, 0.0, 1.0), UE_DOUBLE_PI / 2.0);
		const FQuat AboutX(FVector(1.0, 0.0, 0.0), UE_DOUBLE_PI / 2.0);
		TestEqual(TEXT("Turned"), (AboutX * AboutZ).RotateVector(FVector(1.0, 0.0, 0.0)), FVector(0.0, 0.0, 1.0));
	});

	It("a transform scales, then turns, then moves, and composes without shear", [this]
	{
		const FTransform Parent(FRotator(0.0, 90.0, 0.0), FVector(10.0, 0.0, 0.0), FVector(2.0, 3.0, 4.0));
		const FTransform Child = FTransform(FRotator(0.0, 45.0, 0.0), FVector(1.0, 0.0, 0.0), FVector(5.0, 1.0, 1.0)) * Parent;
		TestEqual(TEXT("Composed"), Child, FTransform(FRotator(0.0, 135.0, 0.0), FVector(10.0, 2.0, 0.0), FVector(10.0, 3.0, 4.0)));
	});

	It("a transform holds doubles",
		[this] { TestEqual(TEXT("What is left"), FTransform(FVector(1e9 + 0.125, 0.0, 0.0)).GetTranslation().X - 1e9, 0.125); });

	It("FMemory keeps a block's alignment and contents when it grows", [this]
	{
		constexpr uint32 Alignment = 128;
		uint8* Block = static_cast<uint8*>(FMemory::Malloc(3, Alignment));
		TestTrue(TEXT("Aligned at first"), reinterpret_cast<UPTRINT>(Block) % Alignment == 0);
		Block[2] = 42;
		Block = static_cast<uint8*>(FMemory::Realloc(Block, 100000, Alignment));
		TestTrue(TEXT("Aligned after"), reinterpret_cast<UPTRINT>(Block) % Alignment == 0);
		TestEqual(TEXT("Kept"), static_cast<int32>(Block[2]), 42);
		FMemory::Free(Block);
	});

	It("a bone container has the mesh's names and reference pose, with parents before children", [this]
	{
		FTestAssets Assets;
		const TArray<FTestBone> Bones = WithOtherProportions(WithoutBone(HumanBones(), TEXT("head")));
		const FBoneContainer Container = AllBonesOf(*Assets.MakeMesh(*Assets.MakeSkeleton(HumanBones()), Bones));
		TestEqual(TEXT("Bones"), Container.GetBoneIndicesArray().Num(), Bones.Num());
		for (int32 Index = 0; Index < Bones.Num(); ++Index)
		{
			const int32 InMesh = Container.GetBoneIndicesArray()[Index];
			TestTrue(TEXT("The name"), Container.GetReferenceSkeleton().GetBoneName(InMesh) == Bones[Index].Name);
			TestTrue(TEXT("The parent is earlier"), Container.GetReferenceSkeleton().GetParentIndex(InMesh) < InMesh);
			TestEqual(TEXT("The reference pose"), Container.GetRefPoseTransform(FCompactPoseBoneIndex(Index)), Bones[Index].Reference);
		}
	});

	It("virtual bones follow the real ones, in the skeleton and in a mesh, as children of their source", [this]
	{
		FTestAssets Assets;
		USkeleton& Skeleton = *Assets.MakeSkeleton(HumanBones());
		FName Virtual;
		Skeleton.AddNewVirtualBone(TEXT("hand_r"), TEXT("hand_l"), Virtual);
		const USkeletalMesh& Mesh = *Assets.MakeMesh(Skeleton, HumanBones());
		for (const FReferenceSkeleton* Bones : {&Skeleton.GetReferenceSkeleton(), &Mesh.GetRefSkeleton()})
		{
			TestEqual(TEXT("Real bones"), Bones->GetRawBoneNum(), HumanBones().Num());
			if (TestEqual(TEXT("Its index"), Bones->FindBoneIndex(Virtual), HumanBones().Num()))
			{
				TestEqual(TEXT("Its parent"), Bones->GetParentIndex(HumanBones().Num()), Bones->FindBoneIndex(TEXT("hand_r")));
			}
		}
	});

	It("the additive identity has zero scale", [this]
	{
		FTestAssets Assets;
		const FBoneContainer Container = AllBonesOf(*Assets.MakeMesh(*Assets.MakeSkeleton(HumanBones()), HumanBones()));
		const FTestPose Pose = MakePose(Container, [](FAnimationPoseData& Data) { Data.GetPose().ResetToAdditiveIdentity(); });
		TestEqual(TEXT("A bone"), Pose.Bones[TEXT("head")], FTransform(FQuat::Identity, FVector::ZeroVector, FVector::ZeroVector));
	});

	It("curves are kept in the order of FName::FastLess, which BuildSorted takes", [this]
	{
		const FMemMark Mark(FMemStack::Get());
		TArray<FName> Names = {TEXT("zulu"), TEXT("alpha_10"), TEXT("mike"), TEXT("alpha_2"), TEXT("Bravo"), TEXT("alpha")};
		Names.Sort([](const FName& Left, const FName& Right) { return Left.FastLess(Right); });
		FBlendedCurve Curve;
		UE::Anim::FCurveUtils::BuildSorted(Curve, Names.Num(), [&Names](int32 Index) { return Names[Index]; },
			[](int32 Index) { return static_cast<float>(Index + 1); }, nullptr);
		for (int32 Index = 0; Index < Names.Num(); ++Index)
		{
			TestEqual(Names[Index].ToString(), Curve.Get(Names[Index]), static_cast<float>(Index + 1));
		}
	});

	It("Combine replaces curves, Accumulate adds to them, and InvalidateCurveWeight removes one", [this]
	{
		const FMemMark Mark(FMemStack::Get());
		FBlendedCurve Curve;
		Curve.Set(TEXT("ours"), 1.0f);
		Curve.Set(TEXT("both"), 2.0f);
		FBlendedCurve Other;
		Other.Set(TEXT("both"), -4.0f);
		Other.Set(TEXT("theirs"), 8.0f);
		const auto Values = [&Curve] { return FVector(Curve.Get(TEXT("ours")), Curve.Get(TEXT("both")), Curve.Get(TEXT("theirs"))); };
		Curve.Combine(Other);
		TestEqual(TEXT("Combined"), Values(), FVector(1.0, -4.0, 8.0));
		Curve.InvalidateCurveWeight(TEXT("theirs"));
		TestEqual(TEXT("Curves left"), Curve.Num(), 2);
		Curve.Accumulate(Other, 0.5f);
		TestEqual(TEXT("Accumulated"), Values(), FVector(1.0, -6.0, 4.0));
	});
}
} // namespace PosePlanTests
#endif
