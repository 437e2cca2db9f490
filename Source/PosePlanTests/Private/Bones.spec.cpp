#include "PosePlanTestStage.h"

#include <limits>

#if WITH_DEV_AUTOMATION_TESTS
namespace PosePlanTests
{
/** The stock plan, turned, scaled and 1e9 cm from the origin, where floats are 64 cm apart. */
struct FFarStage : public FTestWorld
{
	FFarStage()
		: Hero(Spawn(Mesh))
	{
		MoveTo(FVector(1e9 + 0.37, -1e9 + 11.0, 5e8 + 3.0));
	}

	void MoveTo(const FVector& Location)
	{
		Placement = FTransform(FRotator(10.0, 70.0, -5.0), Location, FVector(1.5));
		Hero.Mesh->SetWorldTransform(Placement, false, nullptr, ETeleportType::ResetPhysics);
	}

	FTransform InMesh(FName Bone) const { return InComponentSpace(ShownPose(*Hero.Mesh), Mesh, Bone); }
	FTransform InWorld(FName Bone) const { return InMesh(Bone) * Placement; }

	/** Within reach of the left hand. */
	FPosePlanIKTarget MakeTarget() const
	{
		FPosePlanIKTarget Target;
		Target.Location = Placement.TransformPosition(InMesh(TEXT("upperarm_l")).GetTranslation() + FVector(25.0, -20.0, -10.0));
		return Target;
	}

	const FTestActor Hero;
	FTransform Placement;
};

DEFINE_SPEC(FPosePlanBonesSpec, "PosePlan.Bones", Anywhere)

void FPosePlanBonesSpec::Define()
{
	It("rest in the mesh's own reference pose under the stock plan", [this]
	{
		FTestWorld Stage;
		USkeletalMesh* Tall = Stage.MakeMesh(Stage.Skeleton, WithOtherProportions(Stage.Bones));
		const FTestActor Giant = Stage.Spawn(*Tall);
		Stage.Tick(2);
		TestShows(*this, TEXT("At rest"), *Giant.Mesh, ReferencePose(*Tall));
	});

	It("reach a world target far from the origin, and bend towards its pole", [this]
	{
		FFarStage Stage;
		FPosePlanIKTarget Target = Stage.MakeTarget();
		const FVector Shoulder = Stage.InWorld(TEXT("upperarm_l")).GetTranslation();
		const FVector Along = (Target.Location - Shoulder).GetSafeNormal();
		const FVector Aside = FVector::CrossProduct(Along, FVector::UpVector).GetSafeNormal();
		Target.bUsePole = true;
		Target.Pole = Shoulder + Aside * 30.0;
		TestTrue(TEXT("Accepted"), Stage.Hero.Component->SetIKTarget(TEXT("hand_l"), Target));
		Stage.Tick();
		TestEqual(TEXT("The hand"), Stage.InWorld(TEXT("hand_l")).GetTranslation(), Target.Location, PositionTolerance);
		const FVector Elbow = Stage.InWorld(TEXT("lowerarm_l")).GetTranslation() - Shoulder;
		TestEqual(TEXT("The elbow's side"), (Elbow - Along * FVector::DotProduct(Elbow, Along)).GetSafeNormal(), Aside, 1e-3f);
	});

	It("keep to a world target as the mesh moves, and after a teleport away and back", [this]
	{
		FFarStage Stage;
		const FPosePlanIKTarget Target = Stage.MakeTarget();
		const FVector Home = Stage.Placement.GetTranslation();
		Stage.Hero.Component->SetIKTarget(TEXT("hand_l"), Target);
		for (const FVector& Offset : {FVector(3.0, -2.0, 1.0), FVector(-4.0, 5.0, 2.5)})
		{
			Stage.MoveTo(FVector::ZeroVector);
			Stage.Tick();
			TestFalse(TEXT("Out of reach, the pose has a NaN"), Stage.InMesh(TEXT("hand_l")).ContainsNaN());
			Stage.MoveTo(Home + Offset);
			Stage.Tick();
			TestEqual(TEXT("The hand"), Stage.InWorld(TEXT("hand_l")).GetTranslation(), Target.Location, PositionTolerance);
		}
	});

	It("reach a world target on a mirrored mesh", [this]
	{
		FFarStage Stage;
		Stage.Placement.SetScale3D(FVector(1.0, -2.0, 1.0));
		Stage.Hero.Mesh->SetWorldTransform(Stage.Placement);
		const FPosePlanIKTarget Target = Stage.MakeTarget();
		Stage.Hero.Component->SetIKTarget(TEXT("hand_l"), Target);
		Stage.Tick();
		TestEqual(TEXT("The hand"), Stage.Placement.TransformPosition(Stage.InMesh(TEXT("hand_l")).GetTranslation()), Target.Location,
			PositionTolerance);
	});

	It("take a world transform far from the origin", [this]
	{
		FFarStage Stage;
		FPosePlanBoneWrite Write;
		Write.Space = EPosePlanSpace::World;
		Write.bWriteScale = true;
		Write.Transform =
			FTransform(FRotator(20.0, -40.0, 65.0), Stage.Placement.GetTranslation() + FVector(12.3, -4.5, 160.7), FVector(3.0));
		Stage.Hero.Component->WriteBone(TEXT("head"), Write);
		Stage.Tick();
		TestEqual(TEXT("The head"), Stage.InWorld(TEXT("head")), Write.Transform, 1e-3f);
	});

	It("take a write in local or component space, replacing or adding, until it is cleared", [this]
	{
		FFarStage Stage;
		const FTestPose Rest = ReferencePose(Stage.Mesh);
		const FTransform& Head = Rest.Bones[TEXT("head")];
		FPosePlanBoneWrite Write;
		Write.Transform = FTransform(FRotator(20.0, -40.0, 65.0), FVector(1.0, 2.0, 30.0));
		const auto Apply = [&]
		{
			Stage.Hero.Component->WriteBone(TEXT("head"), Write);
			Stage.Tick(2);
			return ShownPose(*Stage.Hero.Mesh).Bones[TEXT("head")];
		};
		Apply();
		TestEqual(TEXT("In component space"), Stage.InMesh(TEXT("head")), Write.Transform, 1e-3f);
		Write.Space = EPosePlanSpace::Local;
		TestEqual(TEXT("In local space"), Apply(), Write.Transform, 1e-3f);
		Write.bAdd = true;
		Write.bWriteRotation = false;
		Write.Weight = 0.25f;
		TestEqual(TEXT("A quarter of the move added"), Apply(),
			FTransform(Head.GetRotation(), Head.GetTranslation() + FVector(0.25, 0.5, 7.5)), 1e-3f);
		Stage.Hero.Component->ClearBone(TEXT("head"));
		Stage.Tick();
		TestShows(*this, TEXT("Cleared"), *Stage.Hero.Mesh, Rest);
	});

	It("refuse an unknown bone, a short chain and a NaN, with the cause, and keep the earlier target", [this]
	{
		FFarStage Stage;
		UPosePlanComponent& Component = *Stage.Hero.Component;
		const FPosePlanIKTarget Target = Stage.MakeTarget();
		Component.SetIKTarget(TEXT("hand_l"), Target);
		AddExpectedError(TEXT("SetIKTarget was refused"), EAutomationExpectedErrorFlags::Contains, 3);
		TestFalse(TEXT("An unknown bone"), Component.SetIKTarget(TEXT("paw"), Target));
		TestTrue(TEXT("It is named"), Component.GetLastRefusal().Contains(TEXT("no bone named 'paw'")));
		TestFalse(TEXT("A bone with no grandparent"), Component.SetIKTarget(TEXT("pelvis"), Target));
		TestTrue(TEXT("Its cause"), Component.GetLastRefusal().Contains(TEXT("grandparent")));
		FPosePlanIKTarget Nowhere = Target;
		Nowhere.Location.X = std::numeric_limits<double>::quiet_NaN();
		TestFalse(TEXT("A NaN"), Component.SetIKTarget(TEXT("hand_l"), Nowhere));
		Stage.Tick();
		TestEqual(TEXT("The hand"), Stage.InWorld(TEXT("hand_l")).GetTranslation(), Target.Location, PositionTolerance);
	});

	It("reach with the limbs of the mesh, not those of the skeleton", [this]
	{
		FTestWorld Stage;
		USkeletalMesh* Tall = Stage.MakeMesh(Stage.Skeleton, WithOtherProportions(Stage.Bones));
		const FTestActor Giant = Stage.Spawn(*Tall);
		FPosePlanIKTarget Target;
		Target.Space = EPosePlanSpace::Component;
		Target.Location = InComponentSpace(ReferencePose(*Tall), *Tall, TEXT("upperarm_l")).GetTranslation() + FVector(60.0, -30.0, 0.0);
		Giant.Component->SetIKTarget(TEXT("hand_l"), Target);
		Stage.Tick();
		TestEqual(TEXT("The hand"), InComponentSpace(ShownPose(*Giant.Mesh), *Tall, TEXT("hand_l")).GetTranslation(), Target.Location,
			PositionTolerance);
	});
}
} // namespace PosePlanTests
#endif
