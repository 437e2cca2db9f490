#include "BenchPlan.h"

#include "HAL/PlatformMisc.h"
#include "HAL/PlatformProcess.h"
#include "Misc/FileHelper.h"
#include "PosePlanTestWorld.h"

namespace PosePlanTests
{
/** Limbs of six bones, from one root. */
static FString MakeMotionCapture(int32 NumBones, int32 Seed)
{
	constexpr int32 LimbBones = 6;
	constexpr int32 Keys = 31;
	const TCHAR* const Channels = TEXT("CHANNELS 3 Zrotation Xrotation Yrotation\n");
	FString Text = FString(TEXT("HIERARCHY\nROOT bone0\n{\nOFFSET 0 90 0\n")) + Channels;
	for (int32 First = 1; First < NumBones; First += LimbBones)
	{
		FString Closing;
		for (int32 Bone = First; Bone < FMath::Min(First + LimbBones, NumBones); ++Bone)
		{
			Text += FString::Printf(TEXT("JOINT bone%d\n{\nOFFSET %d 12 2\n%s"), Bone, Bone % 5, Channels);
			Closing += TEXT("}\n");
		}
		Text += Closing;
	}
	Text += FString::Printf(TEXT("}\nMOTION\nFrames: %d\nFrame Time: 0.0333333\n"), Keys);
	for (int32 Key = 0; Key < Keys; ++Key)
	{
		for (int32 Channel = 0; Channel < 3 * NumBones; ++Channel)
		{
			Text += FString::Printf(TEXT("%.3f "), 25.0 * FMath::Sin(2.0 * UE_DOUBLE_PI * Key / (Keys - 1) + 0.7 * Channel + Seed));
		}
		Text += TEXT("\n");
	}
	return Text;
}

TArray<uint8> CookBenchPlan(int32 NumBones, int32 NumCurves)
{
	const FString Folder = MakeScratchFolder(TEXT("Bench"));
	FString Plan = TEXT(R"(
		skeleton = "clip0.bvh"
		params = { swing = 0.5, lean = 0.0, grip = [0.0, 0.0, 0.0], moving = [0.0, 0.0, 0.0], pace = 0.0, airborne = 0.0 }
		bind = { moving = "velocity", pace = "ground_speed", airborne = "falling" }
		layers = [
			{ name = "base", source = { clip = "clip0", rate = "1 + pace / 600" } },
			{ name = "over", priority = 1, weight = "swing", source = { clip = "clip1" } },
			{ name = "actions", priority = 2, source = { tracks = 4 } },
			{ name = "slot", priority = 3, source = { slot = "DefaultSlot" } },
		]
		constraints = [{ name = "game", scripted = 8 }]
		)");
	for (int32 Clip = 0; Clip < 2; ++Clip)
	{
		verify(FFileHelper::SaveStringToFile(MakeMotionCapture(NumBones, Clip), *(Folder / FString::Printf(TEXT("clip%d.bvh"), Clip))));
		Plan += FString::Printf(TEXT("[clips.clip%d]\nfile = \"clip%d.bvh\"\nloop = true\n"), Clip, Clip);
		for (int32 Curve = 0; Curve < NumCurves; ++Curve)
		{
			Plan += FString::Printf(TEXT("curves.curve%d = [[0.0, 0.5], [0.5, %d.0], [0.99, 0.5]]\n"), Curve, 1 + Curve + Clip);
		}
	}
	verify(FFileHelper::SaveStringToFile(Plan, *(Folder / TEXT("bench.plan.toml"))));

	const FString Arguments = FString::Printf(TEXT("cook \"%s/bench.plan.toml\" -o \"%s/bench.cooked\""), *Folder, *Folder);
	FString Errors;
	FPlatformProcess::ExecProcess(*FPlatformMisc::GetEnvironmentVariable(TEXT("POSEPLAN_COMMAND")), *Arguments, nullptr, nullptr, &Errors);
	TArray<uint8> Artifact;
	const bool bCooked = FFileHelper::LoadFileToArray(Artifact, *(Folder / TEXT("bench.cooked")));
	checkf(bCooked, TEXT("POSEPLAN_COMMAND did not cook the plan: %s"), *Errors);
	return Artifact;
}
} // namespace PosePlanTests
