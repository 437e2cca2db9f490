#include "Misc/AutomationTest.h"

FAutomationTestBase::~FAutomationTestBase() = default;
void FAutomationTestBase::AddError(const FString& InError, int32)
{
	Errors.Add(InError);
}
void FAutomationTestBase::AddWarning(const FString& InWarning, int32)
{
	UE_LOG(LogTemp, Warning, TEXT("%s"), *InWarning);
}

void FAutomationTestBase::AddExpectedError(
	FString ExpectedPatternString, EAutomationExpectedErrorFlags::MatchType CompareType, int32 Occurrences, bool IsRegex)
{
	FString Pattern;
	for (const TCHAR Character : ExpectedPatternString)
	{
		if (!IsRegex && FString(TEXT("\\^$.|?*+()[]{}")).Contains(FString::Chr(Character)))
		{
			Pattern += TEXT("\\");
		}
		Pattern += Character;
	}
	Expectations.Add({CompareType == EAutomationExpectedErrorFlags::Exact ? TEXT("^") + Pattern + TEXT("$") : Pattern, Occurrences, 0});
}

bool FAutomationTestBase::Expect(const FString& What, bool bHolds, const FString& Expected)
{
	if (!bHolds)
	{
		AddError(FString::Printf(TEXT("Expected '%s' to be %s"), *What, *Expected));
	}
	return bHolds;
}

bool FAutomationTestBase::TestEqual(const FString& What, int64 Actual, int64 Expected)
{
	return Actual == Expected || Expect(What, false, FString::Printf(TEXT("%lld, but it was %lld"), Expected, Actual));
}

bool FAutomationTestBase::TestEqual(const FString& What, double Actual, double Expected, double Tolerance)
{
	return FMath::IsNearlyEqual(Actual, Expected, Tolerance) ||
		Expect(What, false, FString::Printf(TEXT("%.9g within %g, but it was %.9g"), Expected, Tolerance, Actual));
}

bool FAutomationTestBase::TestEqual(const FString& What, FVector Actual, FVector Expected, float Tolerance)
{
	return Actual.Equals(Expected, Tolerance) || Expect(What, false, Expected.ToString() + TEXT(", but it was ") + Actual.ToString());
}

bool FAutomationTestBase::TestEqual(const FString& What, FTransform Actual, FTransform Expected, float Tolerance)
{
	return Actual.Equals(Expected, Tolerance) || Expect(What, false, Expected.ToString() + TEXT(", but it was ") + Actual.ToString());
}

bool FAutomationTestBase::TestEqual(const FString& What, const FString& Actual, const FString& Expected)
{
	return Actual == Expected || Expect(What, false, FString::Printf(TEXT("\"%s\", but it was \"%s\""), *Expected, *Actual));
}

void FAutomationSpecBase::Describe(const FString& InDescription, TFunction<void()> DoWork)
{
	const int32 Parent = OpenGroup;
	OpenGroup = SpecGroups.Add({SpecGroups[Parent].Name + TEXT(".") + InDescription, Parent, {}, {}});
	DoWork();
	OpenGroup = Parent;
}

void FAutomationSpecBase::It(const FString& InDescription, TFunction<void()> DoWork)
{
	const FString Name = SpecGroups[OpenGroup].Name + TEXT(".") + InDescription;
	checkf(!SpecCases.ContainsByPredicate([&Name](const FCase& Case) { return Case.Name == Name; }), TEXT("Two cases are named %s"), *Name);
	SpecCases.Add({Name, OpenGroup, MoveTemp(DoWork)});
}

void FAutomationSpecBase::BeforeEach(TFunction<void()> DoWork)
{
	SpecGroups[OpenGroup].Before.Add(MoveTemp(DoWork));
}
void FAutomationSpecBase::AfterEach(TFunction<void()> DoWork)
{
	SpecGroups[OpenGroup].After.Add(MoveTemp(DoWork));
}
