#include "StandIn/Specs.h"

#include "Misc/AutomationTest.h"
#include "StandIn/Log.h"
#include "StandIn/Tasks.h"

#include <regex.h>
#include <stdio.h>

namespace StandIn
{
struct FSpecRecord
{
	const char* Name;
	FAutomationSpecBase* (*Create)();
};

static TArray<FSpecRecord> Specs;

bool RegisterSpec(const char* Name, EAutomationTestFlags Flags, FAutomationSpecBase* (*Create)())
{
	if (EnumHasAnyFlags(Flags, WITH_EDITOR ? EAutomationTestFlags::EditorContext : EAutomationTestFlags::ClientContext))
	{
		Specs.Add({Name, Create});
	}
	return true;
}

static bool MatchesPattern(const FString& Text, const FString& Pattern)
{
	regex_t Compiled;
	const bool bValid = regcomp(&Compiled, TCHAR_TO_UTF8(*Pattern), REG_EXTENDED | REG_ICASE | REG_NOSUB) == 0;
	checkf(bValid, TEXT("Not a regular expression: %s"), *Pattern);
	const bool bMatches = regexec(&Compiled, TCHAR_TO_UTF8(*Text), 0, nullptr, 0) == 0;
	regfree(&Compiled);
	return bMatches;
}

class FSpecRunner
{
public:
	int32 Passed = 0;
	int32 Failed = 0;

	void Run(const FSpecRecord& Record, const FString& Filter)
	{
		const TUniquePtr<FAutomationSpecBase> Spec(Record.Create());
		Spec->SpecGroups.Add({Record.Name, INDEX_NONE, {}, {}});
		Spec->Define();
		for (const FAutomationSpecBase::FCase& Case : Spec->SpecCases)
		{
			if (Case.Name.Contains(Filter))
			{
				RunCase(*Spec, Case);
			}
		}
	}

private:
	static void RunInGroup(const FAutomationSpecBase& Spec, int32 Group, const TFunction<void()>& Body)
	{
		if (Group == INDEX_NONE)
		{
			return Body();
		}
		const FAutomationSpecBase::FGroup& Hooks = Spec.SpecGroups[Group];
		RunInGroup(Spec, Hooks.Parent, [&]
		{
			for (const TFunction<void()>& Before : Hooks.Before)
			{
				Before();
			}
			Body();
			for (const TFunction<void()>& After : Hooks.After)
			{
				After();
			}
		});
	}

	/** Turns unexpected errors and unmet expectations into failures. Returns the unexpected warnings. */
	static TArray<FString> JudgeLog(FAutomationTestBase& Spec, const FLogCapture& Capture)
	{
		TArray<FString> Warnings;
		for (const FLogLine& Line : Capture.Lines())
		{
			if (Line.Verbosity > ELogVerbosity::Warning)
			{
				continue;
			}
			auto* const Expected = Spec.Expectations.FindByPredicate(
				[&Line](const auto& Expectation) { return MatchesPattern(Line.Message, Expectation.Pattern); });
			if (Expected)
			{
				++Expected->Seen;
			}
			else if (Line.Verbosity == ELogVerbosity::Error)
			{
				Spec.AddError(TEXT("Logged: ") + Line.Message);
			}
			else
			{
				Warnings.Add(Line.Message);
			}
		}
		for (const auto& Expected : Spec.Expectations)
		{
			if (Expected.Occurrences == 0 ? Expected.Seen == 0 : Expected.Occurrences > 0 && Expected.Seen != Expected.Occurrences)
			{
				Spec.AddError(FString::Printf(
					TEXT("'%s' was logged %d times, against %d expected"), *Expected.Pattern, Expected.Seen, Expected.Occurrences));
			}
		}
		return Warnings;
	}

	void RunCase(FAutomationSpecBase& Spec, const FAutomationSpecBase::FCase& Case)
	{
		// The name goes out first, so that a crash says where it happened.
		printf("%s ... ", TCHAR_TO_UTF8(*Case.Name));
		fflush(stdout);
		const FLogCapture Capture;
		RunInGroup(Spec, Case.Group, Case.Body);
		FinishTasks();
		const TArray<FString> Warnings = JudgeLog(Spec, Capture);

		puts(Spec.HasAnyErrors() ? "FAILED" : "ok");
		++(Spec.HasAnyErrors() ? Failed : Passed);
		for (const FString& Error : Spec.Errors)
		{
			printf("    error: %s\n", TCHAR_TO_UTF8(*Error));
		}
		for (const FString& Warning : Warnings)
		{
			printf("    warning: %s\n", TCHAR_TO_UTF8(*Warning));
		}
		Spec.Errors.Reset();
		Spec.Expectations.Reset();
	}
};

int32 RunSpecs(const FString& Filter)
{
	FSpecRunner Runner;
	for (const FSpecRecord& Record : Specs)
	{
		Runner.Run(Record, Filter);
	}
	printf("%d passed, %d failed\n", Runner.Passed, Runner.Failed);
	fflush(stdout);
	return Runner.Passed + Runner.Failed == 0 ? 1 : Runner.Failed;
}
}
