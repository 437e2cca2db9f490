#include "PosePlanTestStage.h"

#if WITH_EDITOR
namespace PosePlanTests
{
FTestStage::FTestStage(FAutomationTestBase& InTest)
	: Run(*MakeSequence(Skeleton, SwayKeys(Bones, 1, {{TEXT("stride"), 0.0f, 3.0f}, {TEXT("effort"), 1.0f, 2.0f}})))
	, Wave(*MakeSequence(Skeleton, SwayKeys(Bones, 2, {{TEXT("smile"), 1.0f, 0.5f}, {TEXT("effort"), 5.0f, 8.0f}})))
	, Test(InTest)
{
}

UPosePlanAsset* FTestStage::Compile(const FString& More, const TArray<const UObject*>& Others)
{
	TArray<const UObject*> Assets = {&Skeleton, &Run, &Wave};
	Assets.Append(Others);
	UPosePlanAsset* Plan = MakePlan(TEXT("format = 1\nskeleton = $0\ntolerance = 0.0\n") + More + TEXT(R"(
		[clips.run]
		file = $1
		loop = true
		[masks.upper]
		spine_01 = 1.0
		[[layers]]
		name = "legs"
		source = { clip = "run" }
		[[layers]]
		name = "actions"
		priority = 10
		source = { tracks = 4 })"),
		Assets);
	Test.TestNotNull(TEXT("The compiled plan"), Plan->GetCompiled());
	return Plan;
}

UPosePlanAsset* FTestStage::CompileGraph(const FString& Tables, const FString& Source, const TArray<const UObject*>& Others)
{
	return Compile(
		Tables + TEXT("\n[clips.wave]\nfile = $2\nloop = true\n[[layers]]\nname = 'graph'\npriority = 1\n[layers.source]\n") + Source,
		Others);
}

UAnimSequence& FTestStage::MakeAdditive(EAdditiveAnimationType Type)
{
	UAnimSequence& Sequence = *MakeSequence(Skeleton, SwayKeys(Bones, 3, {{TEXT("effort"), 0.5f, 0.25f}}));
	Sequence.AdditiveAnimType = Type;
	Sequence.RefPoseType = ABPT_RefPose;

	// The engine compresses it again, now as a difference.
	Sequence.PostEditChange();
	return Sequence;
}

UAnimSequence& FTestStage::MakeTraveller(const FVector& Travel)
{
	UAnimSequence& Sequence = *MakeSequence(Skeleton, WithTravel(SwayKeys(Bones, 4), Travel));
	Sequence.bEnableRootMotion = true;
	return Sequence;
}

TArray<uint8> FTestStage::CookWave(const FString& More, const FString& Options)
{
	const FString Text = TEXT("revision = 3\nskeleton = $0\ntolerance = 0.0\n[clips.wave]\nfile = $1\n") + More;
	return CookWithCommand(Test, NameAssets(Text, {&Skeleton, &Wave}), TEXT("--clip wave ") + Options);
}

FTestPose FTestStage::At(const UAnimSequence& Sequence, double Frame, USkeletalMesh* On) const
{
	return EnginePose(Sequence, On != nullptr ? *On : Mesh, Frame / FTestKeys::FramesPerSecond, Sequence.bEnableRootMotion);
}

FTestPose FTestStage::OnUpperBody(const FTestPose& Base, const FTestPose& Over) const
{
	return Layered(Base, Over, Mesh, TEXT("spine_01"));
}
} // namespace PosePlanTests
#endif
