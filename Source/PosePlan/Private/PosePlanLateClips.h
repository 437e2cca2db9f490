#pragma once

#include "Containers/Ticker.h"
#include "CoreMinimal.h"
#include "PosePlanBridge.h"
#include "Tasks/Task.h"

class FPosePlanClipRequest;
struct FStreamableHandle;

/** The engine assets that cooked clips have required. They stay loaded while any character that played such a clip lives. */
struct FPosePlanMountedAssets
{
	TMap<FString, TSharedPtr<FStreamableHandle>> Handles;
};

/** Answers Rust's requests for cooked clips and for what they require. No load refers to a character. Game thread only. */
class FPosePlanLateClips
{
public:
	static FPosePlanLateClips& Get();

	/** Answers this binder from now on. Keep the result for as long as its clips may play. */
	TSharedRef<FPosePlanMountedAssets> Serve(const poseplan::Binder& Binder);

	/** Waits for the reads under way, and fails the mounts. */
	void Shutdown();

private:
	struct FMount
	{
		TSharedPtr<FPosePlanClipRequest> Request;
		TSharedPtr<FStreamableHandle> Handle;
	};

	bool Tick(float DeltaSeconds);
	void StartRequests(const poseplan::Binder& Binder);
	void StartLoad(const TSharedRef<FPosePlanClipRequest>& Request);
	void StartMount(const TSharedRef<FPosePlanClipRequest>& Request);

	/** False while its asset is still loading. */
	bool FinishMount(const FMount& Mount);

	TArray<const poseplan::Binder*> Binders;
	TArray<UE::Tasks::FTask> Jobs;
	TArray<FMount> Mounts;
	TWeakPtr<FPosePlanMountedAssets> Mounted;
	FTSTicker::FDelegateHandle Ticker;
};
