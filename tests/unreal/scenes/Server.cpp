// A server that renders nothing, and ticks a client's character once for each move that it receives.

#include "GameFramework/Character.h"
#include "PosePlanTestStage.h"
#include "SceneAssets.h"
#include "StandIn/Frame.h"

namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FServerScene, "PosePlan.Scene.Server", Anywhere)
void DefineDash(const FString& Name, EVisibilityBasedAnimTickOption Option, bool bBaked);
END_DEFINE_SPEC(FServerScene)

void FServerScene::Define()
{
	for (const bool bBaked : {false, true})
	{
		if (!bBaked || GIsEditor)
		{
			const FString Clip = bBaked ? TEXT(" with a baked clip") : TEXT(" on the stock plan");
			DefineDash(TEXT("that refreshes bones") + Clip, EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones, bBaked);
			DefineDash(TEXT("that never evaluates") + Clip, EVisibilityBasedAnimTickOption::AlwaysTickPose, bBaked);
			DefineDash(TEXT("that ticks only montages") + Clip, EVisibilityBasedAnimTickOption::OnlyTickMontagesWhenNotRendered, bBaked);
		}
	}
}

void FServerScene::DefineDash(const FString& Name, EVisibilityBasedAnimTickOption Option, bool bBaked)
{
	It(Name + TEXT(" moves a root-motion montage's exact distance, and ends each state that it begins"), [=, this]
	{
		FTestWorld Stage;
		UAnimSequence& Dash = MakeSequenceAnywhere(Stage, WithTravel(SwayKeys(Stage.Bones, 4), FVector(320.0, 0.0, 0.0)));
		Dash.bEnableRootMotion = true;
		AddNotifyState(Dash, TEXT("dodge"), 0.1f, 0.5f);
		AddNotify(Dash, TEXT("hit"), 0.3f);
		AddNotifyState(Dash, TEXT("brief"), 0.7f, 0.02f);
		UPosePlanAsset* Plan = nullptr;
#if WITH_EDITOR
		if (bBaked)
		{
			Plan = Stage.MakePlan(TEXT(R"(
				skeleton = $0
				root_motion = "everything"
				clips.dash = { file = $1 }
				layers = [{ name = "rest", source = { input = true } }, { name = "slot", priority = 1, source = { slot = "DefaultSlot" } }])"),
				{&Stage.Skeleton, &Dash});
		}
#endif
		const FTestActor Hero = Stage.Spawn(Stage.Mesh, Plan, true);
		ACharacter& Character = *CastChecked<ACharacter>(Hero.Actor);
		Stage.Tick();
		Hero.Mesh->VisibilityBasedAnimTickOption = Option;
		Hero.Mesh->bOnlyAllowAutonomousTickPose = true;
		Hero.Mesh->GetAnimInstance()->Montage_Play(Stage.MakeMontage(Dash, TEXT("DefaultSlot")));

		// Each move is a 64th of the clip, so 5 cm.
		int32 Moves = 0;
		for (int32 Frame = 0; Moves < 56; ++Frame)
		{
			for (int32 Move = 0; Move < Frame % 5; ++Move, ++Moves)
			{
				StandIn::ServerMove(Character, 1.0f / 64.0f);
			}
			Stage.Tick();
			TestEqual(FString::Printf(TEXT("After %d moves"), Moves), Character.GetActorLocation(), FVector(5.0 * Moves, 0.0, 0.0),
				PositionTolerance);
		}
		if (Option == EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones)
		{
			TestEqual(TEXT("The root"), ShownPose(*Hero.Mesh).Bones[TEXT("root")], FTransform::Identity);
		}
		if (Option != EVisibilityBasedAnimTickOption::OnlyTickMontagesWhenNotRendered)
		{
			TestHeard(*this, Hero, TEXT("begin dodge, notify hit, end dodge, begin brief, end brief"));
		}
		for (const TCHAR* State : {TEXT("dodge"), TEXT("brief")})
		{
			TestEqual(State, Hero.Journal->Count(FString(TEXT("end ")) + State), Hero.Journal->Count(FString(TEXT("begin ")) + State));
		}
	});
}
} // namespace PosePlanTests
