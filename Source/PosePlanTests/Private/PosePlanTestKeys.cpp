#include "PosePlanTestAssets.h"

namespace PosePlanTests
{
static FQuat TurnAbout(const FVector& Axis, double Radians)
{
	return FQuat(Axis.GetSafeNormal(), Radians);
}

TArray<FTestBone> HumanBones()
{
	TArray<FTestBone> Bones = {{TEXT("root"), NAME_None, FTransform::Identity}};
	const auto Add = [&Bones](const FString& Name, const FString& Parent, const FVector& Offset)
	{
		// No two rest rotations agree, and none has equal parts, so that a mixed-up bone or axis shows.
		const FQuat Rotation = TurnAbout(FVector(1.0, -2.0, 3.0 - Bones.Num() * 0.4), 0.05 + 0.01 * Bones.Num());
		Bones.Add({FName(*Name), FName(*Parent), FTransform(Rotation, Offset)});
	};
	Add(TEXT("pelvis"), TEXT("root"), FVector(1.0, 0.0, 95.0));
	Add(TEXT("spine_01"), TEXT("pelvis"), FVector(2.0, 0.0, 15.0));
	Add(TEXT("spine_02"), TEXT("spine_01"), FVector(-1.0, 0.0, 25.0));
	Add(TEXT("head"), TEXT("spine_02"), FVector(3.0, 0.0, 28.0));
	for (const double Sign : {-1.0, 1.0})
	{
		const auto Sided = [Sign](const TCHAR* Name) { return FString(Name) + (Sign < 0.0 ? TEXT("_l") : TEXT("_r")); };
		Add(Sided(TEXT("upperarm")), TEXT("spine_02"), FVector(0.0, 18.0 * Sign, 12.0));
		Add(Sided(TEXT("lowerarm")), Sided(TEXT("upperarm")), FVector(-6.0, 29.0 * Sign, 0.0));
		Add(Sided(TEXT("hand")), Sided(TEXT("lowerarm")), FVector(8.0, 26.0 * Sign, 0.0));
		Add(Sided(TEXT("finger")), Sided(TEXT("hand")), FVector(1.0, 9.0 * Sign, 0.0));
		Add(Sided(TEXT("thigh")), TEXT("pelvis"), FVector(0.0, 10.0 * Sign, -4.0));
		Add(Sided(TEXT("calf")), Sided(TEXT("thigh")), FVector(4.0, 0.0, -43.0));
		Add(Sided(TEXT("foot")), Sided(TEXT("calf")), FVector(-4.0, 0.0, -41.0));
	}
	return Bones;
}

TArray<FTestBone> WithOtherProportions(TArray<FTestBone> Bones)
{
	for (int32 Index = 1; Index < Bones.Num(); ++Index)
	{
		FTransform& Reference = Bones[Index].Reference;
		const FQuat Turn = TurnAbout(FVector(1.0, 0.5, -0.3), 0.1 + 0.01 * Index);
		Reference.SetTranslation(Turn.RotateVector(Reference.GetTranslation()) * (1.2 + 0.03 * Index));
		Reference.SetRotation(Turn * Reference.GetRotation());
	}
	return Bones;
}

TArray<FTestBone> WithoutBone(const TArray<FTestBone>& Bones, FName Bone)
{
	TArray<FTestBone> Remaining;
	TArray<FName> Dropped = {Bone};
	for (const FTestBone& Each : Bones)
	{
		if (Each.Name == Bone || Dropped.Contains(Each.Parent))
		{
			Dropped.Add(Each.Name);
		}
		else
		{
			Remaining.Add(Each);
		}
	}
	return Remaining;
}

FTestKeys SwayKeys(const TArray<FTestBone>& Bones, int32 Seed, const TArray<FTestCurve>& Curves, int32 Frames)
{
	FTestKeys Keys;
	Keys.Frames = Frames;
	Keys.Curves = Curves;
	for (int32 Index = 1; Index < Bones.Num(); ++Index)
	{
		const FTransform& Reference = Bones[Index].Reference;
		const double Phase = 0.7 * Index + 1.9 * Seed;
		const FVector Axis(FMath::Sin(Phase), FMath::Cos(2.0 * Phase), 0.5);
		FTestTrack& Track = Keys.Tracks.AddDefaulted_GetRef();
		Track.Bone = Bones[Index].Name;
		for (int32 Frame = 0; Frame <= Frames; ++Frame)
		{
			const double Swing = FMath::Sin(2.0 * UE_DOUBLE_PI * Frame / Frames + Phase);
			Track.Keys.Add(FTransform(TurnAbout(Axis, 0.2 + 0.3 * Swing) * Reference.GetRotation(),
				Reference.GetTranslation() + Axis * (1.0 + 2.0 * Swing), FVector(1.0 + 0.02 * Swing)));
		}
	}
	return Keys;
}

FTestKeys WithTravel(FTestKeys Keys, const FVector& Travel)
{
	FTestTrack& Track = Keys.Tracks.AddDefaulted_GetRef();
	Track.Bone = TEXT("root");
	for (int32 Frame = 0; Frame <= Keys.Frames; ++Frame)
	{
		Track.Keys.Add(FTransform(Travel * (static_cast<double>(Frame) / Keys.Frames)));
	}
	return Keys;
}
} // namespace PosePlanTests
