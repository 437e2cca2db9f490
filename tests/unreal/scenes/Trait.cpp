// The trait's module is built for one engine version only, and its header is on the include path only then.
#if WITH_EDITOR && __has_include("PosePlanTraitData.h")
#include "Animation/AnimSequence.h"
#include "Components/SkeletalMeshComponent.h"
#include "Containers/Ticker.h"
#include "Engine/SkeletalMesh.h"
#include "GameFramework/Actor.h"
#include "Misc/AutomationTest.h"
#include "PosePlanComponent.h"
#include "PosePlanTestPoses.h"
#include "PosePlanTestWorld.h"
#include "PosePlanTraitData.h"
#include "StandIn/Traits.h"

BEGIN_DEFINE_SPEC(FTraitScene, "Scenes.Trait", PosePlanTests::InEditor)
END_DEFINE_SPEC(FTraitScene)

void FTraitScene::Define()
{
	using namespace PosePlanTests;

	It("lays a component's clip over its input, in UAF's order of bones, at each LOD", [this]
	{
		FTestWorld Scene;
		const FTestActor Hero = Scene.SpawnBare(Scene.Mesh);
		UAnimSequence* const Wave = Scene.MakeSequence(Scene.Skeleton, SwayKeys(Scene.Bones, 1));
		const FTestPose Below = EnginePose(*Scene.MakeSequence(Scene.Skeleton, SwayKeys(Scene.Bones, 2)), Scene.Mesh, 0.3);

		UPosePlanComponent* const Component = NewObject<UPosePlanComponent>(Hero.Actor);
		Component->bSetMissingAnimClass = false;
		Component->RegisterComponent();
		Component->PlaySequence(TEXT("upper_body"), Wave, AtOnce());

		// The first update names the mesh, and the snapshot after it brings the plan.
		const FPosePlanTraitSharedData Settings;
		StandIn::FTraitInstance Trait(Settings, *Hero.Mesh);
		Trait.Update(FrameSeconds);
		FTSTicker::GetCoreTicker().Tick(FrameSeconds);
		Trait.Update(6 * FrameSeconds);
		const FTestPose Expected = Layered(Below, EnginePose(*Wave, Scene.Mesh, 6 * FrameSeconds), Scene.Mesh, TEXT("spine_01"));

		const TArray<FName> Fingers = {TEXT("finger_r"), TEXT("finger_l")};
		TArray<FName> LodBones;
		for (const FTestBone& Bone : Scene.Bones)
		{
			if (!Fingers.Contains(Bone.Name))
			{
				LodBones.Add(Bone.Name);
			}
		}
		LodBones.Append(Fingers);

		for (const int32 Lod : {0, 1, 0})
		{
			TArray<FTransform> Input;
			for (int32 Index = 0; Index < LodBones.Num() - Lod * Fingers.Num(); ++Index)
			{
				Input.Add(Below.Bones.FindRef(LodBones[Index]));
			}
			const TArray<FTransform> Output = Trait.Evaluate(LodBones, Lod, Input);

			FTestPose Shown;
			FTestPose Wanted;
			for (int32 Index = 0; Index < Output.Num(); ++Index)
			{
				Shown.Bones.Add(LodBones[Index], Output[Index]);
				Wanted.Bones.Add(LodBones[Index], Expected.Bones.FindRef(LodBones[Index]));
			}
			TestPose(*this, FString::Printf(TEXT("LOD %d"), Lod), Shown, Wanted);
		}
	});
}
#endif
