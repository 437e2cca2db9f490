// Things change, and go away, under a playing character. These matter most under AddressSanitizer.

#include "Containers/Ticker.h"
#include "PosePlanTestStage.h"
#include "SceneAssets.h"
#include "StandIn/Tasks.h"

namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FUpheavalScene, "PosePlan.Scene.Upheaval", Anywhere)
void DefineWithPlans();
END_DEFINE_SPEC(FUpheavalScene)

void FUpheavalScene::Define()
{
	It("keeps a track and a montage right through LOD changes, mesh swaps and garbage collection", [this]
	{
		FTestWorld Stage;
		Stage.Skeleton.SetBoneTranslationRetargetingMode(1, EBoneTranslationRetargetingMode::AnimationScaled, true);
		UAnimSequence& Run = MakeSequenceAnywhere(Stage, SwayKeys(Stage.Bones, 1));
		UAnimSequence& Wave = MakeSequenceAnywhere(Stage, SwayKeys(Stage.Bones, 2));
		const FTestActor Hero = Stage.Spawn(Stage.Mesh);
		Hero.Component->PlaySequence(TEXT("full_body"), &Run, AtOnce());
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Wave, TEXT("UpperBody")));
		Stage.Release(&Run);
		for (int32 Frame = 1; Frame < 28 && !HasAnyErrors(); ++Frame)
		{
			if (Frame % 4 == 1)
			{
				const TArray<FTestBone> Bones = Frame % 8 == 1 ? WithOtherProportions(Stage.Bones) : WithoutBone(Stage.Bones, TEXT("head"));
				USkeletalMesh* Mesh = Stage.MakeMesh(Stage.Skeleton, Bones, {TEXT("finger_l"), TEXT("foot_r")});
				Hero.Mesh->SetSkeletalMeshAsset(Mesh);
				Stage.Release(Mesh);
			}
			Hero.Mesh->SetForcedLOD(1 + Frame % 3);
			CollectAllGarbage();
			Stage.Tick();
			USkeletalMesh& Mesh = *Hero.Mesh->GetSkeletalMeshAsset();
			FTestPose Expected =
				Layered(EnginePose(Run, Mesh, Frame * FrameSeconds), EnginePose(Wave, Mesh, Frame * FrameSeconds), Mesh, TEXT("spine_01"));
			Expected.Bones.Remove(Frame % 3 > 0 ? TEXT("finger_l") : TEXT(""));
			Expected.Bones.Remove(Frame % 3 > 1 ? TEXT("foot_r") : TEXT(""));
			TestShows(*this, FString::Printf(TEXT("Frame %d"), Frame), *Hero.Mesh, Expected);
		}
	});

	It("makes another stock plan for a mesh of another skeleton, and plays on after having no mesh", [this]
	{
		FTestWorld Stage;
		UAnimSequence& Run = MakeSequenceAnywhere(Stage, SwayKeys(Stage.Bones, 1));
		const TArray<FTestBone> Fewer = WithoutBone(Stage.Bones, TEXT("upperarm_l"));
		USkeletalMesh* Other = Stage.MakeMesh(*Stage.MakeSkeleton(Fewer), Fewer);
		const FTestActor Hero = Stage.Spawn(*Other);
		Stage.Tick();
		Hero.Mesh->SetSkeletalMeshAsset(nullptr);
		Stage.Tick();
		Hero.Mesh->SetSkeletalMeshAsset(&Stage.Mesh);
		CollectAllGarbage();
		Hero.Component->PlaySequence(TEXT("full_body"), &Run, AtOnce());
		Stage.Tick(3);
		TestShows(*this, TEXT("With both arms"), *Hero.Mesh, EnginePose(Run, Stage.Mesh, 3 * FrameSeconds));
	});

	It("ends a state, and goes to rest, when the component is destroyed", [this]
	{
		FTestWorld Stage;
		UAnimSequence& Run = MakeSequenceAnywhere(Stage, SwayKeys(Stage.Bones, 1));
		AddNotifyState(Run, TEXT("trail"), 0.05f, 0.8f);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh);
		Hero.Component->PlaySequence(TEXT("full_body"), &Run, AtOnce());
		Stage.Release(&Run);
		Stage.Tick(4);
		Hero.Component->DestroyComponent();
		CollectAllGarbage();
		Hero.Mesh->RefreshBoneTransforms();
		Stage.Tick();
		CollectAllGarbage();
		Stage.Tick();
		TestShows(*this, TEXT("At rest"), *Hero.Mesh, ReferencePose(Stage.Mesh));
		TestHeard(*this, Hero, TEXT("begin trail, end trail"));
	});

	DefineWithPlans();
}

void FUpheavalScene::DefineWithPlans()
{
#if WITH_EDITOR
	It("plays each new plan as reloads come, with other curves and clips, and the old ones are collected", [this]
	{
		FTestStage Stage(*this);
		AddNotifyState(Stage.Run, TEXT("trail"), 0.01f, 0.9f);
		const auto TextOf = [&Stage](int32 Round)
		{
			const FString Text = FString::Printf(TEXT("skeleton = $0\ntolerance = 0.0\nclips.only = { file = $1, sampled_by = \"%s\" }\n")
													 TEXT("layers = [{ name = \"base\", source = { clip = \"only\" } }]"),
				Round % 3 == 0 ? TEXT("engine") : TEXT("poseplan"));
			return NameAssets(Text, {&Stage.Skeleton, Round % 2 == 0 ? &Stage.Run : &Stage.Wave});
		};
		UPosePlanAsset* Plan = Stage.MakePlan(TextOf(0), {});
		const TArray<FTestActor> Pair = {Stage.Spawn(Stage.Mesh, Plan), Stage.Spawn(Stage.Mesh, Plan)};
		Stage.Tick(2);
		for (int32 Round = 1; Round <= 7; ++Round)
		{
			const TWeakObjectPtr<UPosePlanCompiled> Old(Plan->GetCompiled());
			Plan->SetText(TextOf(Round));
			CollectAllGarbage();
			Pair[0].Mesh->RefreshBoneTransforms();
			Stage.Tick(2);
			CollectAllGarbage();
			TestFalse(TEXT("The old plan is still loaded"), Old.IsValid());
			for (const FTestActor& Actor : Pair)
			{
				TestShows(
					*this, FString::Printf(TEXT("Round %d"), Round), *Actor.Mesh, Stage.At(Round % 2 == 0 ? Stage.Run : Stage.Wave, 2));
			}
		}
		TestEqual(TEXT("States begun"), Pair[0].Journal->Count(TEXT("begin trail")), 4);
		TestEqual(TEXT("States ended"), Pair[0].Journal->Count(TEXT("end trail")), 4);
	});

	It("serves the survivor when other actors are destroyed before, during and after a load", [this]
	{
		FTestStage Stage(*this);
		InstallClip(TEXT("contested"), Stage.CookWave());
		UPosePlanAsset* Plan = Stage.Compile(TEXT("curves = [\"smile\"]"));
		StandIn::HoldBackgroundTasks(true);
		TArray<FTestActor> Crowd;
		for (int32 Index = 0; Index < 4; ++Index)
		{
			Crowd.Add_GetRef(Stage.Spawn(Stage.Mesh, Plan))
				.Component->PlayCookedClip(TEXT("actions"), TEXT("contested"), 3, NAME_None, AtOnce());
		}
		const auto Destroy = [&Crowd](int32 Index)
		{
			Crowd[Index].Actor->Destroy();
			CollectAllGarbage();
		};
		Stage.Tick();
		Destroy(0);
		TestShows(*this, TEXT("While it is held"), *Crowd[3].Mesh, Stage.At(Stage.Run, 1));
		StandIn::HoldBackgroundTasks(false);
		Destroy(1);
		StandIn::FinishTasks();
		Destroy(2);
		Stage.Tick(2);
		TestShows(*this, TEXT("The survivor"), *Crowd[3].Mesh, Stage.At(Stage.Wave, 3));
		TestHeard(*this, Crowd[3], TEXT("shown contested"));
	});

	It("loads a clip afresh after a whole world has gone in the middle of its load", [this]
	{
		for (const bool bAbandon : {true, false})
		{
			StandIn::FinishTasks();
			StandIn::HoldBackgroundTasks(bAbandon);
			{
				FTestStage Stage(*this);
				InstallClip(TEXT("abandoned"), Stage.CookWave());
				const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
				Hero.Component->PlayCookedClip(TEXT("actions"), TEXT("abandoned"), 3, NAME_None, AtOnce());
				if (!bAbandon)
				{
					StandIn::FinishTasks();
				}
				Stage.Tick(2);
				TestHeard(*this, Hero, bAbandon ? TEXT("") : TEXT("shown abandoned"));
			}
			CollectAllGarbage();
		}
	});

	It("waits for the assets that a clip requires, and fails for one that is missing", [this]
	{
		FTestStage Stage(*this);
		InstallClip(TEXT("armed"), Stage.CookWave(FString::Printf(TEXT("requires = [\"%s\"]"), *Stage.Run.GetPathName())));
		InstallClip(TEXT("unarmed"), Stage.CookWave(TEXT("requires = [\"/Game/Props/Nothing\"]")));
		AddExpectedError(TEXT("/Game/Props/Nothing"), EAutomationExpectedErrorFlags::Contains, 0);
		const TArray<FTestActor> Pair = {Stage.Spawn(Stage.Mesh), Stage.Spawn(Stage.Mesh)};
		Pair[0].Component->PlayCookedClip(TEXT("full_body"), TEXT("armed"), 3, NAME_None, AtOnce());
		Pair[1].Component->PlayCookedClip(TEXT("full_body"), TEXT("unarmed"), 3, NAME_None, AtOnce());
		for (int32 Frame = 0; Frame < 5; ++Frame)
		{
			StandIn::FinishTasks();
			FTSTicker::GetCoreTicker().Tick(FrameSeconds);
			Stage.Tick();
		}
		TestHeard(*this, Pair[0], TEXT("shown armed"));
		TestHeard(*this, Pair[1], TEXT("failed unarmed DependencyMissing"));
	});

	It("tells nothing more to a listener that has destroyed its actor, and goes on for the others", [this]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("hit"), 0.15f);
		UPosePlanAsset* Plan = Stage.Compile(
			TEXT("[clips.wave]\nfile = $2\nevents = [{ name = \"first\", time = 0.04 }, { name = \"second\", time = 0.05 }]"));
		TArray<FString> Heard[3];
		const TCHAR* const Fatal[] = {TEXT("event first actions"), TEXT("notify hit"), TEXT("")};
		for (int32 Index = 0; Index < 3; ++Index)
		{
			const FTestActor Actor = Stage.Spawn(Stage.Mesh, Plan);
			Actor.Component->PlayClip(TEXT("actions"), TEXT("wave"), AtOnce());
			Actor.Journal->OnLine = [&, Actor, Index](const FString& Line)
			{
				Heard[Index].Add(Line);
				if (Line == Fatal[Index])
				{
					Actor.Actor->Destroy();
				}
			};
		}
		for (int32 Frame = 0; Frame < 8; ++Frame)
		{
			Stage.Tick();
			CollectAllGarbage();
		}
		TestEqual(TEXT("Destroyed by an event"), FString::Join(Heard[0], TEXT(", ")), Fatal[0]);
		TestEqual(TEXT("Destroyed by a notify"), FString::Join(Heard[1], TEXT(", ")),
			TEXT("event first actions, event second actions, notify hit"));
		Heard[1].Add(TEXT("event hit actions"));
		TestTrue(TEXT("The survivor heard all that, and what came next"), Heard[2] == Heard[1]);
	});
#endif
}
} // namespace PosePlanTests
