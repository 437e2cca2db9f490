#include "PosePlanRunner.h"

#include "PosePlanStats.h"
#include "PosePlanWorker.h"

FPosePlanRunner::FPosePlanRunner() = default;

FPosePlanRunner::FPosePlanRunner(const FPosePlanRunner& /*Other*/) {}

FPosePlanRunner& FPosePlanRunner::operator=(const FPosePlanRunner& /*Other*/)
{
	return *this;
}

FPosePlanRunner::~FPosePlanRunner() = default;

void FPosePlanRunner::TakeSnapshot(const FPosePlanHost& Host)
{
	POSEPLAN_TIME_SCOPE(Snapshot);
	if (Host.Mesh != nullptr)
	{
		GetWorker().TakeSnapshot(Host);
	}
}

void FPosePlanRunner::CollectReports() const
{
	if (Worker.IsValid())
	{
		Worker->CollectReports();
	}
}

void FPosePlanRunner::Restart()
{
	GetWorker().Restart();
}

void FPosePlanRunner::Teleport()
{
	GetWorker().Teleport();
}

void FPosePlanRunner::SetBones(const FBoneContainer& Bones)
{
	GetWorker().SetBones(Bones);
}

FPosePlanStepResult FPosePlanRunner::Update(const FPosePlanStep& Step)
{
	POSEPLAN_TIME_SCOPE(Update);
	return GetWorker().Update(Step);
}

void FPosePlanRunner::Evaluate(FAnimationPoseData& Pose, bool bHasInput)
{
	POSEPLAN_TIME_SCOPE(Evaluate);
	GetWorker().Evaluate(Pose, bHasInput);
}

TConstArrayView<FName> FPosePlanRunner::GetSlotNames() const
{
	return Worker.IsValid() ? Worker->GetSlotNames() : TConstArrayView<FName>();
}

FString FPosePlanRunner::Explain() const
{
	return Worker.IsValid() ? Worker->Explain() : FString(TEXT("It has not run yet."));
}

FPosePlanWorker& FPosePlanRunner::GetWorker()
{
	if (!Worker.IsValid())
	{
		Worker = MakeShared<FPosePlanWorker>();
	}
	return *Worker;
}
