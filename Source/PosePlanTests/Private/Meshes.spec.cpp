#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FPosePlanMeshesSpec, "PosePlan.Meshes", InEditor)
void DefineProportions(EBoneTranslationRetargetingMode::Type Mode);
END_DEFINE_SPEC(FPosePlanMeshesSpec)

static FName AddHandToHand(USkeleton& Skeleton)
{
	FName Virtual;
	Skeleton.AddNewVirtualBone(TEXT("hand_r"), TEXT("hand_l"), Virtual);
	return Virtual;
}

void FPosePlanMeshesSpec::Define()
{
	It("get their virtual bones", [this]
	{
		FTestStage Stage(*this);
		const FName Virtual = AddHandToHand(Stage.Skeleton);
		USkeletalMesh* Mesh = Stage.MakeMesh(Stage.Skeleton, Stage.Bones);
		const FTestActor Hero = Stage.Spawn(*Mesh, Stage.Compile());
		Stage.Tick(6);
		const FTestPose Expected = Stage.At(Stage.Run, 6, Mesh);
		TestTrue(TEXT("The engine's pose has the bone"), Expected.Bones.Contains(Virtual));
		TestShows(*this, TEXT("Running"), *Hero.Mesh, Expected);
	});

	It("keep playing through changes of LOD, down and up", [this]
	{
		FTestStage Stage(*this);
		USkeletalMesh* Mesh = Stage.MakeMesh(Stage.Skeleton, Stage.Bones, {TEXT("finger_l"), TEXT("upperarm_l")});
		const FTestActor Hero = Stage.Spawn(*Mesh, Stage.Compile());
		int32 Frame = 0;
		for (const int32 Level : {0, 2, 1, 0, 1, 2, 0})
		{
			Hero.Mesh->SetForcedLOD(Level + 1);
			Stage.Tick(2);
			Frame += 2;
			FTestPose Expected = Stage.At(Stage.Run, Frame, Mesh);
			const TArray<FName> Dropped = {TEXT("finger_l"), TEXT("hand_l"), TEXT("lowerarm_l"), TEXT("upperarm_l")};
			for (int32 Index = 0; Index < Level * Level; ++Index)
			{
				Expected.Bones.Remove(Dropped[Index]);
			}
			TestEqual(TEXT("The level"), Hero.Mesh->GetPredictedLODLevel(), Level);
			TestShows(*this, FString::Printf(TEXT("Level %d"), Level), *Hero.Mesh, Expected);
		}
	});

	It("may have only some of the skeleton's bones", [this]
	{
		FTestStage Stage(*this);
		USkeletalMesh* Mesh = Stage.MakeMesh(Stage.Skeleton, WithoutBone(Stage.Bones, TEXT("lowerarm_l")));
		const FTestActor Hero = Stage.Spawn(*Mesh, Stage.Compile());
		Stage.Tick(5);
		TestShows(*this, TEXT("Without a forearm"), *Hero.Mesh, Stage.At(Stage.Run, 5, Mesh));
	});

	It("may list the bones in another order", [this]
	{
		FTestStage Stage(*this);
		TArray<FTestBone> Reordered = WithoutBone(Stage.Bones, TEXT("upperarm_l"));
		for (const FTestBone& Bone : Stage.Bones)
		{
			if (!Reordered.ContainsByPredicate([&Bone](const FTestBone& Each) { return Each.Name == Bone.Name; }))
			{
				Reordered.Add(Bone);
			}
		}
		const FTestActor Hero = Stage.Spawn(*Stage.MakeMesh(Stage.Skeleton, Reordered), Stage.Compile());
		Stage.Tick(5);
		TestShows(*this, TEXT("With the left arm last"), *Hero.Mesh, Stage.At(Stage.Run, 5));
	});

	It("leave at rest a bone that is newer than the plan", [this]
	{
		FTestStage Stage(*this);
		UPosePlanAsset* Plan = Stage.Compile();
		TArray<FTestBone> Bones = Stage.Bones;
		Bones.Insert(FTestBone{TEXT("tail"), TEXT("pelvis"), FTransform(FVector(-20.0, 1.0, 2.0))}, 2);
		USkeletalMesh* Mesh = Stage.MakeMesh(Stage.Skeleton, Bones);
		FTestPose Expected = Stage.At(Stage.Run, 5);
		Expected.Bones.Add(TEXT("tail"), Bones[2].Reference);
		Stage.Skeleton.MergeAllBonesToBoneTree(Mesh);
		const FTestActor Hero = Stage.Spawn(*Mesh, Plan);
		Stage.Tick(5);
		TestShows(*this, TEXT("With a tail"), *Hero.Mesh, Expected);
	});

	It("of another skeleton are reported once, and rest", [this]
	{
		FTestStage Stage(*this);
		const TArray<FTestBone> Bones = {
			{TEXT("hull"), NAME_None, FTransform::Identity}, {TEXT("mast"), TEXT("hull"), FTransform(FVector(0.0, 0.0, 9.0))}};
		USkeletalMesh* Boat = Stage.MakeMesh(*Stage.MakeSkeleton(Bones), Bones);
		AddExpectedError(TEXT("MeshMismatch"), EAutomationExpectedErrorFlags::Contains, 1);
		const FTestActor Actor = Stage.Spawn(*Boat, Stage.Compile());
		Stage.Tick(3);
		TestShows(*this, TEXT("At rest"), *Actor.Mesh, ReferencePose(*Boat));
		TestHeard(*this, Actor, TEXT("diagnostic MeshMismatch"));
	});

	It("can be swapped under a playing track", [this]
	{
		FTestStage Stage(*this);
		Stage.Skeleton.SetBoneTranslationRetargetingMode(0, EBoneTranslationRetargetingMode::AnimationScaled, true);
		USkeletalMesh* Tall = Stage.MakeMesh(Stage.Skeleton, WithOtherProportions(WithoutBone(Stage.Bones, TEXT("head"))));
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(TEXT("[clips.wave]\nfile = $2")));
		Hero.Component->PlayClip(TEXT("actions"), TEXT("wave"), AtOnce());
		Stage.Tick(3);
		Hero.Mesh->SetSkeletalMeshAsset(Tall);
		Stage.Tick(3);
		FTestPose Expected = Stage.At(Stage.Wave, 6, Tall);
		TestShows(*this, TEXT("On the new mesh"), *Hero.Mesh, Expected);
	});

	Describe("of other proportions, retargeted by", [this]
	{
		Describe("Animation", [this] { DefineProportions(EBoneTranslationRetargetingMode::Animation); });
		Describe("Skeleton", [this] { DefineProportions(EBoneTranslationRetargetingMode::Skeleton); });
		Describe("AnimationScaled", [this] { DefineProportions(EBoneTranslationRetargetingMode::AnimationScaled); });
		Describe("AnimationRelative", [this] { DefineProportions(EBoneTranslationRetargetingMode::AnimationRelative); });
		Describe("OrientAndScale", [this] { DefineProportions(EBoneTranslationRetargetingMode::OrientAndScale); });
	});
}

void FPosePlanMeshesSpec::DefineProportions(EBoneTranslationRetargetingMode::Type Mode)
{
	const auto MakeTall = [Mode](FTestStage& Stage)
	{
		Stage.Skeleton.SetBoneTranslationRetargetingMode(1, Mode, true);
		return Stage.MakeMesh(Stage.Skeleton, WithOtherProportions(Stage.Bones));
	};

	It("share one plan, and each equal the engine's pose", [this, MakeTall]
	{
		FTestStage Stage(*this);
		USkeletalMesh* Tall = MakeTall(Stage);
		UPosePlanAsset* Plan = Stage.Compile();
		const UPosePlanCompiled* Compiled = Plan->GetCompiled();
		const FTestActor Plain = Stage.Spawn(Stage.Mesh, Plan);
		const FTestActor Giant = Stage.Spawn(*Tall, Plan);
		Stage.Tick(8);
		TestShows(*this, TEXT("The skeleton's own"), *Plain.Mesh, Stage.At(Stage.Run, 8));
		TestShows(*this, TEXT("The tall one"), *Giant.Mesh, Stage.At(Stage.Run, 8, Tall));
		TestTrue(TEXT("Nothing was compiled again"), Plan->GetCompiled() == Compiled);
	});

	It("are retargeted once where baked and engine-sampled clips mix", [this, MakeTall]
	{
		FTestStage Stage(*this);
		USkeletalMesh* Tall = MakeTall(Stage);
		const FTestActor Giant = Stage.Spawn(*Tall, Stage.Compile());
		FPosePlanPlaySettings Settings = AtOnce();
		Settings.Weight = 0.25f;
		Giant.Component->PlaySequence(TEXT("actions"), &Stage.Wave, Settings);
		Stage.Tick(8);
		FTestPose Expected = Blended(Stage.At(Stage.Run, 8, Tall), Stage.At(Stage.Wave, 8, Tall), 0.25f);
		Expected.Curves.Remove(TEXT("stride"));
		TestShows(*this, TEXT("A quarter of the wave"), *Giant.Mesh, Expected);
	});

	It("take a baked additive as the engine gives it", [this, MakeTall]
	{
		FTestStage Stage(*this);
		USkeletalMesh* Tall = MakeTall(Stage);
		const UAnimSequence& Flinch = Stage.MakeAdditive(AAT_LocalSpaceBase);
		const FTestActor Giant = Stage.Spawn(*Tall,
			Stage.Compile(TEXT(R"(
			[clips.flinch]
			file = $3
			[[layers]]
			name = "flinch"
			stage = "additive"
			source = { clip = "flinch" })"),
				{&Flinch}));
		Stage.Tick(8);
		TestShows(*this, TEXT("Flinching"), *Giant.Mesh,
			WithAdditive(Stage.At(Stage.Run, 8, Tall), Stage.At(Flinch, 8, Tall), 1.0f, *Tall, false));
	});

	It("keep their own reference pose for a bone that the clip does not key", [this, MakeTall]
	{
		FTestStage Stage(*this);
		USkeletalMesh* Tall = MakeTall(Stage);
		const UAnimSequence& Legs = *Stage.MakeSequence(Stage.Skeleton, SwayKeys(WithoutBone(Stage.Bones, TEXT("spine_02")), 5));
		const FTestActor Giant = Stage.Spawn(*Tall, Stage.Compile(TEXT("[clips.legs]\nfile = $3"), {&Legs}));
		Giant.Component->PlayClip(TEXT("actions"), TEXT("legs"), AtOnce());
		Stage.Tick(8);
		TestShows(*this, TEXT("With no keys above the waist"), *Giant.Mesh, Stage.At(Legs, 8, Tall));
	});

	It("get the engine's virtual bones", [this, MakeTall]
	{
		FTestStage Stage(*this);
		AddHandToHand(Stage.Skeleton);
		USkeletalMesh* Tall = MakeTall(Stage);
		const FTestActor Giant = Stage.Spawn(*Tall, Stage.Compile());
		Stage.Tick(8);
		TestShows(*this, TEXT("Running"), *Giant.Mesh, Stage.At(Stage.Run, 8, Tall));
	});
}
} // namespace PosePlanTests
#endif
