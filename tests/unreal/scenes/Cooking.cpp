// Saving, cooking and loading plan assets, which a spec cannot do without a cooker.

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "PosePlanAsset.h"
#include "PosePlanCompiled.h"
#include "PosePlanTestEditor.h"
#include "PosePlanTestListeners.h"
#include "PosePlanTestPoses.h"
#include "StandIn/Saving.h"
#include "StandIn/TargetPlatforms.h"
#include "UObject/Package.h"

namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FCookingScene, "PosePlan.Scene.Cooking", InEditor)
static UPosePlanAsset& Load(FEditorWorld& W, const TArray<uint8>& Bytes)
{
	return *W.Adopt(CastChecked<UPosePlanAsset>(StandIn::LoadSavedObject(Bytes, CreatePackage(*NewPackageName()), TEXT("Loaded"))));
}

static TArray<uint8> Cook(UPosePlanAsset& Plan)
{
	return StandIn::SaveObject(Plan, &StandIn::GetClientPlatform());
}
END_DEFINE_SPEC(FCookingScene)

void FCookingScene::Define()
{
	It("plays a cooked plan, and fires its notifies, without the sequence", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		AddNotify(Sway, TEXT("step"), 0.05f);
		AddNotifyState(Sway, TEXT("trail"), 0.08f, 0.07f);
		const FTestPose Expected = EnginePose(Sway, W.Mesh, 7 * FrameSeconds);
		UPosePlanAsset* Source = W.MakePlan(W.OneClipText(Sway), {});
		const TArray<uint8> Bytes = Cook(*Source);
		const FString SequenceName = Sway.GetName();

		// Loaded while the sequence is still there, so that any reference to it would hold.
		UPosePlanAsset& Cooked = Load(W, Bytes);
		const TWeakObjectPtr<UAnimSequence> Sequence = &Sway;
		W.Release(Source);
		W.Release(&Sway);
		CollectAllGarbage();
		TestFalse(TEXT("The sequence is loaded"), Sequence.IsValid());
		TestTrue(TEXT("It has no text"), Cooked.GetText().IsEmpty());
		TestTrue(TEXT("It has freed the artifact"), StandIn::SaveObject(Cooked, nullptr).Num() < Bytes.Num() / 10);

		const FTestActor Actor = W.Spawn(W.Mesh, &Cooked);
		W.Tick(7);
		TestShows(*this, TEXT("Cooked"), *Actor.Mesh, Expected);
		for (const TCHAR* Line : {TEXT("notify step"), TEXT("begin trail"), TEXT("end trail")})
		{
			TestEqual(Line, Actor.Journal->Count(Line), 1);
		}
		TestTrue(TEXT("They get an Animation named after it"), Actor.Journal->LastAnimation.ToString().StartsWith(SequenceName));
	});

	It("keeps the sequence that the engine samples", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UPosePlanAsset* Source = W.MakePlan(W.OneClipText(Sway, TEXT(", sampled_by = \"engine\"")), {});
		UPosePlanAsset& Cooked = Load(W, Cook(*Source));
		const TWeakObjectPtr<UAnimSequence> Sequence = &Sway;
		W.Release(Source);
		W.Release(&Sway);
		CollectAllGarbage();
		if (TestTrue(TEXT("The sequence is loaded"), Sequence.IsValid()))
		{
			W.TestPlays(*this, TEXT("Cooked"), Cooked, Sway);
		}
	});

	It("gives a server the client's plan unless the asset opts out", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		const TArray<uint8> Client = Cook(Plan);
		TestTrue(TEXT("By default they are the same"), StandIn::SaveObject(Plan, &StandIn::GetServerPlatform()) == Client);

		Plan.bUseServerTarget = true;
		FinishEdit(Plan, TEXT("bUseServerTarget"));
		const FTestActor OnServer = W.Spawn(W.Mesh, &Load(W, StandIn::SaveObject(Plan, &StandIn::GetServerPlatform())));
		W.Tick(7);
		TestShows(*this, TEXT("The server poses only the root"), *OnServer.Mesh, ReferencePose(W.Mesh));
		TestTrue(TEXT("The client's is unchanged"), Cook(Plan) == Client);
		W.TestPlays(*this, TEXT("The editor"), Plan, Sway);
	});

	It("makes the cook depend on the skeleton, each clip and an additive's base", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UAnimSequence& Base = W.MakeSway(1);
		UAnimSequence& Additive = W.MakeSway(1);
		Additive.AdditiveAnimType = AAT_LocalSpaceBase;
		Additive.RefPoseType = ABPT_AnimFrame;
		Additive.RefPoseSeq = &Base;
		const FString Second = NameAssets(TEXT("[clips]\nadded = { file = $0 }"), {&Additive});
		UPosePlanAsset& Plan = *W.Adopt(W.MakePlan(W.OneClipText(Sway).Replace(TEXT("[clips]"), *Second), {}));

		StandIn::CookBuildDependencies().Reset();
		Cook(Plan);
		TestEqual(TEXT("Dependencies"), StandIn::CookBuildDependencies().Num(), 4);
		for (const UObject* Source : TArray<const UObject*>{&W.Skeleton, &Sway, &Base, &Additive})
		{
			TestTrue(Source->GetName(), StandIn::CookBuildDependencies().Contains(Source->GetPackage()->GetFName()));
		}
	});

	It("refuses a form from a later version", [this]()
	{
		FEditorWorld W;
		UPosePlanAsset& Plan = W.MakeOneClipPlan(W.MakeSway(1));
		Plan.BeginCacheForCookedPlatformData(&StandIn::GetClientPlatform());
		TArray<uint8> Bytes = Cook(Plan);

		// The version is the number before the artifact's length, which is before its magic.
		int32 Magic = 0;
		while (FMemory::Memcmp(&Bytes[Magic], "POSEPLAN", 8) != 0)
		{
			++Magic;
		}
		TestEqual(TEXT("The version"), static_cast<int32>(Bytes[Magic - 8]++), FPosePlanCookedData::LatestVersion);
		ExpectProblem(*this, TEXT("cooked by a later PosePlan"));
		TestNull(TEXT("The compiled plan"), Load(W, Bytes).GetCompiled());
	});

	It("compiles a saved plan on load, with nothing of a cook in it", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		AddNotify(Sway, TEXT("step"), 0.05f);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		const TArray<uint8> Saved = StandIn::SaveObject(Plan, nullptr);
		Cook(Plan);
		TestTrue(TEXT("A cook leaves no trace"), StandIn::SaveObject(Plan, nullptr) == Saved && !Plan.GetPackage()->IsDirty());

		FTestAssets::SetKeys(Sway, SwayKeys(W.Bones, 2));
		UPosePlanAsset& Loaded = Load(W, Saved);
		TestFalse(TEXT("It is dirty"), Loaded.GetPackage()->IsDirty());
		TestEqual(TEXT("Rows"), Loaded.Clips.Num(), 1);
		W.TestPlays(*this, TEXT("With the clip as it is now"), Loaded, Sway);
	});

	It("finds a clip that moved while the plan was not loaded", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);

		// As the editor does: it loads what refers to the clip, renames the clip, and saves them at once.
		MoveAsset(Sway);
		UPosePlanAsset& Loaded = Load(W, StandIn::SaveObject(Plan, nullptr));
		TestTrue(TEXT("The text has the new path"), Loaded.GetText().Contains(Sway.GetPackage()->GetName()));
		W.TestPlays(*this, TEXT("Moved"), Loaded, Sway);
	});
}
} // namespace PosePlanTests
#endif
