#pragma once

#include "CoreMinimal.h"

// [CESIUM GeoTransforms.spec.cpp]; the values are [unconfirmed]
enum class EAutomationTestFlags
{
	EditorContext = 0x1,
	ClientContext = 0x2,
	ServerContext = 0x4,
	CommandletContext = 0x8,
	EngineFilter = 0x02000000,
	ProductFilter = 0x04000000
};
// [unconfirmed]
ENUM_CLASS_FLAGS(EAutomationTestFlags)

namespace EAutomationExpectedErrorFlags
{
enum MatchType
{
	Exact,
	Contains
};
}

namespace StandIn
{
class FSpecRunner;
}

// [KAWAII KawaiiPhysicsGoldenTest.cpp]
class CORE_API FAutomationTestBase
{
public:
	// [unconfirmed]
	virtual ~FAutomationTestBase();
	// [KAWAII KawaiiPhysicsGoldenTest.cpp]
	void AddError(const FString& InError, int32 StackOffset = 0);
	void AddWarning(const FString& InWarning, int32 StackOffset = 0);
	// [unconfirmed]
	bool HasAnyErrors() const { return !Errors.IsEmpty(); }
	// [CESIUM CesiumGeoJsonDocument.spec.cpp]
	/** Covers warnings too. Zero occurrences means at least one. */
	void AddExpectedError(FString ExpectedPatternString,
		EAutomationExpectedErrorFlags::MatchType CompareType = EAutomationExpectedErrorFlags::Contains, int32 Occurrences = 1,
		bool IsRegex = true);

	bool TestTrue(const FString& What, bool Value) { return Expect(What, Value, TEXT("true")); }
	bool TestFalse(const FString& What, bool Value) { return Expect(What, !Value, TEXT("false")); }
	// [KAWAII KawaiiPhysicsEditorScriptingTest.cpp]
	bool TestNull(const FString& What, const void* Pointer) { return Expect(What, !Pointer, TEXT("null")); }
	template <typename T>
	bool TestNotNull(const FString& What, const T* Pointer)
	{
		return Expect(What, Pointer != nullptr, TEXT("other than null"));
	}
	bool TestEqual(const FString& What, int32 Actual, int32 Expected) { return TestEqual(What, int64(Actual), int64(Expected)); }
	bool TestEqual(const FString& What, int64 Actual, int64 Expected);
	bool TestEqual(const FString& What, float Actual, float Expected, float Tolerance = UE_KINDA_SMALL_NUMBER)
	{
		return TestEqual(What, double(Actual), double(Expected), double(Tolerance));
	}
	bool TestEqual(const FString& What, double Actual, double Expected, double Tolerance = UE_KINDA_SMALL_NUMBER);
	bool TestEqual(const FString& What, FVector Actual, FVector Expected, float Tolerance = UE_KINDA_SMALL_NUMBER);
	bool TestEqual(const FString& What, FTransform Actual, FTransform Expected, float Tolerance = UE_KINDA_SMALL_NUMBER);
	bool TestEqual(const FString& What, const FString& Actual, const FString& Expected);
	bool TestEqual(const FString& What, const FString& Actual, const TCHAR* Expected) { return TestEqual(What, Actual, FString(Expected)); }
	bool TestEqual(const FString& What, const TCHAR* Actual, const TCHAR* Expected)
	{
		return TestEqual(What, FString(Actual), FString(Expected));
	}
	template <typename T>
	bool TestEqual(const FString& What, const T& Actual, const T& Expected)
	{
		return Expect(What, Actual == Expected, TEXT("equal"));
	}

private:
	friend class StandIn::FSpecRunner;

	struct FExpectation
	{
		FString Pattern;
		int32 Occurrences;
		int32 Seen;
	};

	bool Expect(const FString& What, bool bHolds, const FString& Expected);

	TArray<FString> Errors;
	TArray<FExpectation> Expectations;
};

// [unconfirmed]
class CORE_API FAutomationSpecBase : public FAutomationTestBase
{
public:
	// [CESIUM CesiumOriginShiftComponent.spec.cpp]
	void Describe(const FString& InDescription, TFunction<void()> DoWork);
	void It(const FString& InDescription, TFunction<void()> DoWork);
	void BeforeEach(TFunction<void()> DoWork);
	void AfterEach(TFunction<void()> DoWork);

protected:
	virtual void Define() = 0;

private:
	friend class StandIn::FSpecRunner;

	struct FGroup
	{
		FString Name;
		int32 Parent;
		TArray<TFunction<void()>> Before;
		TArray<TFunction<void()>> After;
	};

	struct FCase
	{
		FString Name;
		int32 Group;
		TFunction<void()> Body;
	};

	TArray<FGroup> SpecGroups;
	TArray<FCase> SpecCases;
	int32 OpenGroup = 0;
};

namespace StandIn
{
CORE_API bool RegisterSpec(const char* Name, EAutomationTestFlags Flags, FAutomationSpecBase* (*Create)());
}

// [CESIUM GeoTransforms.spec.cpp]
#define BEGIN_DEFINE_SPEC(Class, PrettyName, Flags) \
	class Class : public FAutomationSpecBase \
	{ \
	public: \
		static bool RegisterWithStandIn() \
		{ \
			return ::StandIn::RegisterSpec(PrettyName, Flags, []() -> FAutomationSpecBase* { return new Class; }); \
		} \
\
	protected: \
		void Define() override;
#define END_DEFINE_SPEC(Class) \
	} \
	; \
	[[maybe_unused]] static const bool bRegistered##Class = Class::RegisterWithStandIn();
#define DEFINE_SPEC(Class, PrettyName, Flags) \
	BEGIN_DEFINE_SPEC(Class, PrettyName, Flags) \
	END_DEFINE_SPEC(Class)
