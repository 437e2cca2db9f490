#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
DEFINE_SPEC(FPosePlanLocomotionSpec, "PosePlan.Locomotion", InEditor)

/** Two seconds along +Y at 60 cm/s. The left foot is planted for the first half of each second, and the head drifts 6 cm a second. */
static UAnimSequence& MakeWalkingTake(FTestWorld& World)
{
	FTestKeys Keys;
	Keys.Frames = 60;
	const FQuat Pelvis = World.Bones[1].Reference.GetRotation();
	for (const FTestBone& Bone : World.Bones)
	{
		const bool bIsHead = Bone.Name == TEXT("head");
		if (!bIsHead && !Bone.Name.ToString().StartsWith(TEXT("thigh")))
		{
			continue;
		}
		FTestTrack& Track = Keys.Tracks.AddDefaulted_GetRef();
		Track.Bone = Bone.Name;
		for (int32 Frame = 0; Frame <= Keys.Frames; ++Frame)
		{
			const int32 Phase = (Frame + (Bone.Name == TEXT("thigh_r") ? 15 : 0)) % 30;
			const double Lift = Phase > 15 ? 15.0 * FMath::Sin(UE_DOUBLE_PI * (Phase - 15) / 15.0) : 0.0;
			const FVector Stride(0.0, 2.0 * FMath::Abs(Phase - 15) - 15.0, Lift);
			Track.Keys.Add_GetRef(Bone.Reference)
				.AddToTranslation(bIsHead ? FVector(0.2 * Frame, 0.0, 0.0) : Pelvis.UnrotateVector(Stride));
		}
	}
	UAnimSequence& Take = *World.MakeSequence(World.Skeleton, WithTravel(Keys, FVector(0.0, 120.0, 0.0)));
	Take.bEnableRootMotion = true;
	return Take;
}

void FPosePlanLocomotionSpec::Define()
{
	It("cuts a loop from a sequence, and makes its curves", [this]
	{
		FTestStage Stage(*this);
		UAnimSequence& Take = MakeWalkingTake(Stage);
		UPosePlanAsset* Plan = Stage.MakePlan(TEXT(R"(
			skeleton = $0
			tolerance = 0.0
			layers = [{ name = "legs", source = { clip = "walk" } }]
			[clips.walk]
			file = $1
			range = [0.5, 1.5]
			root_lock = "reference"
			close_loop = true
			foot_markers = { left = "foot_l", right = "foot_r" }
			make_curves = { distance = "start", contacts = { left = "foot_l", right = "foot_r" } })"),
			{&Stage.Skeleton, &Take});
		TestEqual(TEXT("Problems, such as a foot with no marker"), Plan->GetProblems().Num(), 0);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Plan);
		Stage.Tick(38);

		FTestPose Expected = Stage.At(Take, 23);
		Expected.Bones[TEXT("head")] = Stage.At(Take, 15).Bones[TEXT("head")];
		Expected.Curves = {{TEXT("distance"), 16.0f}, {TEXT("left_contact"), 0.0f}, {TEXT("right_contact"), 1.0f}};
		TestShows(*this, TEXT("Eight frames into its second turn"), *Hero.Mesh, Expected);
	});

	It("fires the notifies that are inside a range", [this]
	{
		FTestStage Stage(*this);
		AddNotify(Stage.Wave, TEXT("before"), 0.1f);
		AddNotifyState(Stage.Wave, TEXT("across"), 0.2f, 0.25f);
		AddNotify(Stage.Wave, TEXT("inside"), 0.55f);
		AddNotify(Stage.Wave, TEXT("after"), 0.9f);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile(TEXT("clips.cut = { file = $2, range = [0.3, 0.7] }")));
		Hero.Component->PlayClip(TEXT("actions"), TEXT("cut"), AtOnce());
		Stage.Tick(20);
		TestHeard(*this, Hero, TEXT("begin across, end across, notify inside"));
	});

	It("walks a character by the stock plan, from sequences and with no code", [this]
	{
		FTestStage Stage(*this);
		UPosePlanAsset* Plan = Stage.MakePlan(TEXT(R"(
			skeleton = $0
			bones.spine_03 = "head"
			clips.idle = { file = $2 }
			clips.walk_forward = { file = $1, range = [0.5, 1.5], root_lock = "reference", close_loop = true }
			layers = [{ name = "body", source = { plan = { stock = "locomotion" } } }])"),
			{&Stage.Skeleton, &MakeWalkingTake(Stage), Stage.MakeSequence(Stage.Skeleton, FTestKeys())});
		TestNotNull(TEXT("The compiled plan"), Plan->GetCompiled());
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Plan, true);
		ACharacter& Character = *CastChecked<ACharacter>(Hero.Actor);
		Character.GetCharacterMovement()->MaxFlySpeed = 66.0f;
		Hero.Mesh->SetRelativeTransform(FTransform(FRotator(0.0, -90.0, 0.0).Quaternion(), FVector::ZeroVector));
		Hero.Component->SetBool(TEXT("foot_lock"), false);
		Stage.Tick(5);
		TestFalse(TEXT("It walks on the spot"), Hero.Component->GetExplanation().Contains(TEXT("walk_forward")));

		// With no lock, a foot stays put only if the plan knows the speed and the facing.
		int32 NumPlanted = 0;
		TOptional<FVector> Before;
		for (int32 Frame = 0; Frame < 90; ++Frame)
		{
			Character.AddMovementInput(FVector::ForwardVector);
			Stage.Tick();
			const FVector Foot = Hero.Mesh->GetBoneTransform(Hero.Mesh->GetBoneIndex(TEXT("foot_l"))).GetTranslation();
			const bool bIsPlanted = Frame >= 30 && Hero.Component->GetCurveValue(TEXT("left_contact")) > 0.99f;
			if (bIsPlanted && Before.IsSet())
			{
				TestEqual(TEXT("A planted foot"), Foot, Before.GetValue(), 0.1f);
				++NumPlanted;
			}
			Before = bIsPlanted ? TOptional<FVector>(Foot) : TOptional<FVector>();
		}
		TestTrue(TEXT("It is planted for about half of the time"), NumPlanted >= 15 && NumPlanted <= 35);
		TestTrue(TEXT("It walks"), Hero.Component->GetExplanation().Contains(TEXT("walk_forward")));
	});
}
} // namespace PosePlanTests
#endif
