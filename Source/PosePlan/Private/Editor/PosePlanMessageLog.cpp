#include "PosePlanMessageLog.h"

#if WITH_EDITOR
#include "Logging/MessageLog.h"
#include "Logging/TokenizedMessage.h"
#include "PosePlanAssetTypes.h"

void PosePlan::ReportProblems(const TArray<FPosePlanProblem>& Problems)
{
	FMessageLog Log(MessageLogName);
	bool bHasErrors = false;
	for (const FPosePlanProblem& Problem : Problems)
	{
		Log.Message(Problem.bIsError ? EMessageSeverity::Error : EMessageSeverity::Warning, FText::FromString(Problem.Message));
		bHasErrors = bHasErrors || Problem.bIsError;
	}
	if (bHasErrors)
	{
		Log.Notify(NSLOCTEXT("PosePlan", "PlanHasErrors", "A pose plan has errors."), EMessageSeverity::Error);
	}
}

void PosePlan::ReportError(const FString& Message)
{
	FPosePlanProblem Problem;
	Problem.Message = Message;
	ReportProblems({Problem});
}
#endif
