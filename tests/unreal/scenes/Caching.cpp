// What reaches the derived-data cache, which only the stand-in can count.

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "Animation/AnimSequence.h"
#include "Animation/Skeleton.h"
#include "Engine/SkeletalMesh.h"
#include "PosePlanAsset.h"
#include "PosePlanTestEditor.h"
#include "PosePlanTestPoses.h"
#include "StandIn/AnimationAssets.h"
#include "StandIn/DerivedData.h"

namespace PosePlanTests
{
BEGIN_DEFINE_SPEC(FCachingScene, "PosePlan.Scene.Caching", InEditor)
void TestStored(const TCHAR* What, int32 Documents, int32 CompressedClips)
{
	TestEqual(FString(What) + TEXT(": documents"), StandIn::TakeCacheCounts(TEXT("POSEPLANSOURCE")).Puts, Documents);
	TestEqual(FString(What) + TEXT(": compressed clips"), StandIn::TakeCacheCounts(TEXT("POSEPLANCLIP")).Puts, CompressedClips);
}
END_DEFINE_SPEC(FCachingScene)

void FCachingScene::Define()
{
	BeforeEach([]() { StandIn::EmptyCache(); });

	It("bakes and compresses a clip once for two plans and two meshes", [this]()
	{
		FEditorWorld W;
		W.Skeleton.SetBoneTranslationRetargetingMode(1, EBoneTranslationRetargetingMode::AnimationScaled, true);
		UAnimSequence& Sway = W.MakeSway(1);
		W.MakeOneClipPlan(Sway);
		TestStored(TEXT("The first plan"), 2, 1);

		UPosePlanAsset* Other = W.Adopt(W.MakePlan(W.OneClipText(Sway).Replace(TEXT("sway"), TEXT("idle")), {}));
		USkeletalMesh& Tall = *W.MakeMesh(W.Skeleton, WithOtherProportions(W.Bones));
		const FTestActor Actor = W.Spawn(Tall, Other);
		W.Tick(7);
		TestStored(TEXT("The second plan"), 0, 0);
		TestEqual(TEXT("Samples, one for each key"), StandIn::TimesSampled(Sway), 31);
		TestShows(*this, TEXT("The taller mesh"), *Actor.Mesh, EnginePose(Sway, Tall, 7 * FrameSeconds));
	});

	It("bakes again only the clip that changed", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UAnimSequence& Still = W.MakeSway(2);
		const FString Second = NameAssets(TEXT("[clips]\nstill = { file = $0 }"), {&Still});
		UPosePlanAsset& Plan = *W.Adopt(W.MakePlan(W.OneClipText(Sway).Replace(TEXT("[clips]"), *Second), {}));
		TestStored(TEXT("At first"), 3, 2);

		FTestAssets::SetKeys(Sway, SwayKeys(W.Bones, 3));
		Plan.Recompile();
		TestStored(TEXT("With new keys"), 1, 1);
		TestEqual(TEXT("Samples of the other"), StandIn::TimesSampled(Still), 31);
	});

	It("bakes again when the skeleton retargets in another way", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		W.Skeleton.SetBoneTranslationRetargetingMode(1, EBoneTranslationRetargetingMode::Skeleton, true);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		W.Skeleton.SetBoneTranslationRetargetingMode(1, EBoneTranslationRetargetingMode::Animation, true);
		Plan.Recompile();
		W.TestPlays(*this, TEXT("With its own translations"), Plan, Sway);
	});

	It("replaces damaged entries", [this]()
	{
		FEditorWorld W;
		UAnimSequence& Sway = W.MakeSway(1);
		UPosePlanAsset& Plan = W.MakeOneClipPlan(Sway);
		TestStored(TEXT("At first"), 2, 1);

		StandIn::DamageCache();
		TestTrue(TEXT("It compiles"), Plan.Recompile());
		TestStored(TEXT("Damaged"), 2, 1);
		Plan.Recompile();
		TestStored(TEXT("Mended"), 0, 0);
		W.TestPlays(*this, TEXT("From the mended cache"), Plan, Sway);
	});
}
} // namespace PosePlanTests
#endif
