// A server's component, replicated to a simulated proxy and to the client that owns it.

#include "PosePlanTestCombo.h"
#include "Serialization/MemoryReader.h"
#include "StandIn/Frame.h"

#if WITH_EDITOR
namespace PosePlanTests
{
DEFINE_SPEC(FReplicationScene, "PosePlan.Scene.Replication", InEditor)

void FReplicationScene::Define()
{
	It("plays, steers and stops a proxy's montage without moving it, and leaves the owner alone", [this]
	{
		FComboStage Stage(*this);
		const auto SpawnAs = [&Stage](ENetRole Role)
		{
			const FTestActor Hero = Stage.SpawnHero();
			Hero.Actor->SetRole(Role);
			Hero.Component->SetIsReplicated(true);
			return Hero;
		};
		const FTestActor Server = SpawnAs(ROLE_Authority);
		const FTestActor Proxy = SpawnAs(ROLE_SimulatedProxy);
		const FTestActor Owner = SpawnAs(ROLE_AutonomousProxy);
		const auto SendAfter = [&](int32 Frames)
		{
			Stage.Tick(Frames);
			StandIn::Replicate(*Server.Component, *Proxy.Component);
			StandIn::Replicate(*Server.Component, *Owner.Component);
			Stage.Tick();
		};

		const FPosePlanPlayback Combo = FComboStage::Play(Server);
		SendAfter(6);
		TestPose(*this, TEXT("Joined late"), ShownPose(*Proxy.Mesh), BonesOf(Stage.At(Stage.Dash, 7)));
		Server.Component->JumpToSection(Combo, TEXT("three"));
		Server.Component->SetMontageRate(Combo, 0.5f);
		SendAfter(3);
		TestPose(*this, TEXT("After a jump"), ShownPose(*Proxy.Mesh), BonesOf(Stage.At(Stage.Dash, 22)));
		Server.Component->StopMontage(Combo, FPosePlanBlend());
		SendAfter(1);
		Stage.Tick(10);

		TestHeard(*this, Proxy, TEXT("combo opens blade, combo closes blade, combo is cut, combo ends cut"));
		TestHeard(*this, Owner, TEXT(""));
		TestAtX(*this, TEXT("The server"), Server, 90.0);
		TestAtX(*this, TEXT("The proxy"), Proxy, 0.0);
	});

	It("refuses a packet that claims a huge replica", [this]
	{
		const TArray<uint8> Packet = {0xFF, 0xFF, 1, 2};
		FMemoryReader Reader(Packet);
		FPosePlanMontageReplica Replica;
		bool bSuccess = true;
		Replica.NetSerialize(Reader, nullptr, bSuccess);
		TestTrue(TEXT("Refused"), !bSuccess && Replica.Bytes.IsEmpty());
	});
}
} // namespace PosePlanTests
#endif
