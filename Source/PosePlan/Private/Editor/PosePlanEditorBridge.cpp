#include "PosePlanEditorBridge.h"

#if WITH_EDITOR
#include "PosePlanConvert.h"

rust::Slice<const uint8> FPosePlanTextPool::Add(const FString& Text)
{
	// Growing the outer array moves no text.
	Texts.Add(PosePlan::ToUtf8(Text));
	return PosePlan::ToSlice(Texts.Last());
}

rust::Slice<const uint8> PosePlan::ToSlice(const rust::Vec<uint8>& Bytes)
{
	return {Bytes.data(), Bytes.size()};
}

TArrayView64<const uint8> PosePlan::ToView(const rust::Vec<uint8>& Bytes)
{
	return TArrayView64<const uint8>(Bytes.data(), static_cast<int64>(Bytes.size()));
}

TArray<FPosePlanProblem> PosePlan::ToProblems(const rust::Vec<poseplan::Problem>& Problems)
{
	TArray<FPosePlanProblem> Copies;
	for (const poseplan::Problem& Problem : Problems)
	{
		FPosePlanProblem& Copy = Copies.AddDefaulted_GetRef();
		Copy.Message = ToText(Problem.text);
		Copy.bIsError = Problem.is_error;
	}
	return Copies;
}

const FPosePlanNamedAsset* PosePlan::FindNamedAsset(const TArray<FPosePlanNamedAsset>& Assets, const FString& PathInText)
{
	return Assets.FindByPredicate([&PathInText](const FPosePlanNamedAsset& Asset) { return Asset.PathInText == PathInText; });
}
#endif
