#include "PosePlanTestGraph.h"
#include "PosePlanTestStage.h"

#if WITH_DEV_AUTOMATION_TESTS && WITH_EDITOR
namespace PosePlanTests
{
DEFINE_SPEC(FPosePlanUnheardSpec, "PosePlan.Component.Unheard", InEditor)

void FPosePlanUnheardSpec::Define()
{
	It("leaves the Anim Class alone in a level that is being edited", [this]
	{
		FTestWorld Level(EWorldType::Editor);
		const FTestActor Hero = Level.Spawn(Level.Mesh);
		UAnimSequence* Wave = Level.MakeSequence(Level.Skeleton, SwayKeys(Level.Bones, 1));
		TestTrue(TEXT("The command is taken"), Hero.Component->PlaySequence(TEXT("full_body"), Wave, AtOnce()).Id != 0);
		TestNull(TEXT("The Anim Class"), Hero.Mesh->AnimClass.Get());
	});

	It("warns once of an Anim Blueprint with no PosePlan node", [this]
	{
		FTestStage Stage(*this);
		AddExpectedError(TEXT("has no PosePlan node, so commands will not show"), EAutomationExpectedErrorFlags::Contains, 1);
		const FTestActor Hero = Stage.SpawnBare(Stage.Mesh, UPosePlanTestProbe::StaticClass());
		Stage.Tick();
		FTestWorld::AddComponent(Hero, nullptr)->PlaySequence(TEXT("full_body"), &Stage.Wave, AtOnce());
		Stage.Tick(3);
		TestTrue(TEXT("It keeps its Anim Class"), Hero.Mesh->AnimClass.Get() == UPosePlanTestProbe::StaticClass());
	});

	It("takes a track's weight and rate in every frame while the mesh is not updating", [this]
	{
		FTestStage Stage(*this);
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Stage.Compile());
		const FPosePlanTrack Wave = Hero.Component->PlaySequence(TEXT("actions"), &Stage.Wave, AtOnce());
		bool bAllTaken = true;
		for (int32 Frame = 0; Frame < 1000 && bAllTaken; ++Frame)
		{
			bAllTaken = Hero.Component->SetTrackWeight(Wave, 0.5f, 0.1f) && Hero.Component->SetTrackRate(Wave, 0.5f);
		}
		TestTrue(TEXT("All are taken"), bAllTaken);
		Hero.Component->SetTrackWeight(Wave, 1.0f, 0.0f);
		Hero.Component->SetTrackRate(Wave, 2.0f);
		Stage.Tick(3);
		TestPose(*this, TEXT("The last hold"), ShownPose(*Hero.Mesh), BonesOf(Stage.At(Stage.Wave, 6)));
	});
}
} // namespace PosePlanTests
#endif
