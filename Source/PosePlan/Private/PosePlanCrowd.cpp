#include "PosePlanCrowd.h"

#include "Async/ParallelFor.h"
#include "PosePlanConvert.h"
#include "PosePlanLog.h"
#include "PosePlanStats.h"

FPosePlanCrowd::FPosePlanCrowd()
	: Rust(poseplan::new_crowd())
	, Jobs(poseplan::new_crowd_jobs())
{
}

FPosePlanCrowd::~FPosePlanCrowd()
{
	if (bIsRunning)
	{
		Task.Wait();
	}
}

void FPosePlanCrowd::Begin(float DeltaSeconds)
{
	POSEPLAN_TIME_SCOPE(CrowdBegin);

	// At most 2 GiB, so that every index and size fits 32 bits.
	constexpr size_t MostMatrices = 0x7fffffff / sizeof(FMatrix44f);
	if (Rust->matrices() > MostMatrices)
	{
		Refuse(TEXT("A frame"), TEXT("the poses would need over 2 GiB"));
	}
	else if (Accept(TEXT("A frame"), Rust->begin(DeltaSeconds, *Jobs)))
	{
		Matrices.SetNumZeroed(static_cast<int32>(Rust->matrices()));
		Launch();
	}
}

void FPosePlanCrowd::Resume()
{
	if (Accept(TEXT("A wave"), Rust->resume(*Jobs)))
	{
		Launch();
	}
}

void FPosePlanCrowd::Launch()
{
	const auto RunJob = [this](int32 Job)
	{
		POSEPLAN_TIME_SCOPE(CrowdJob);
		const poseplan::MatrixRange Range = Jobs->range(Job);

		// Finish reports a job that failed.
		Jobs->run(Job, {reinterpret_cast<PosePlan::FBridgeMatrix*>(Matrices.GetData() + Range.first), Range.count});
	};

	// Jobs differ in cost, since tiers do.
	const auto RunJobs = [this, RunJob] { ParallelForTemplate(Jobs->count(), RunJob, EParallelForFlags::Unbalanced); };
	Task = UE::Tasks::Launch(TEXT("PosePlanCrowd"), RunJobs, UE::Tasks::ETaskPriority::Normal);
	bIsRunning = true;
}

bool FPosePlanCrowd::Finish()
{
	Task.Wait();
	bIsRunning = false;
	bool bHasMore = false;
	return Accept(TEXT("A frame"), Rust->finish(*Jobs, bHasMore)) && bHasMore;
}

bool FPosePlanCrowd::Accept(const TCHAR* Call, poseplan::Status Status)
{
	return Status == poseplan::Status::Ok ||
		Refuse(Call,
			FString::Printf(TEXT("%s: %s"), *PosePlan::ToText(poseplan::status_name(Status)), *PosePlan::ToText(Rust->last_refusal())));
}

bool FPosePlanCrowd::Refuse(const TCHAR* Call, const FString& Cause)
{
	UE_LOG(LogPosePlan, Warning, TEXT("The crowd: %s was refused: %s"), Call, *Cause);
	return false;
}
