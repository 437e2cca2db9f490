#pragma once

#include "CoreMinimal.h"
#include "PosePlanBridge.h"
#include "Tasks/Task.h"

/** A Rust crowd, its matrices, and the task that fills them. Game thread. */
class FPosePlanCrowd
{
public:
	FPosePlanCrowd();
	~FPosePlanCrowd();
	UE_NONCOPYABLE(FPosePlanCrowd)

	poseplan::Crowd& GetRust() { return *Rust; }
	const TArray<FMatrix44f>& GetMatrices() const { return Matrices; }
	bool IsRunning() const { return bIsRunning; }

	void Begin(float DeltaSeconds);

	/** Waits for the jobs. True if the frame has another wave, which Resume starts. */
	bool Finish();
	void Resume();

	/** Unless the status is Ok, logs its cause and returns false. */
	bool Accept(const TCHAR* Call, poseplan::Status Status);

	/** Logs, and returns false. */
	static bool Refuse(const TCHAR* Call, const FString& Cause);

private:
	void Launch();

	rust::Box<poseplan::Crowd> Rust;
	rust::Box<poseplan::CrowdJobs> Jobs;
	TArray<FMatrix44f> Matrices;
	UE::Tasks::FTask Task;
	bool bIsRunning = false;
};

namespace PosePlan
{
/** Unreal's rows are the runtime's columns, so the numbers lie in the same order. */
using FBridgeMatrix = std::array<float, 16>;
static_assert(sizeof(FMatrix44f) == sizeof(FBridgeMatrix));
} // namespace PosePlan
