#include "Misc/AutomationTest.h"
#include "StandIn/Saving.h"
#include "StandIn/Tasks.h"
#include "StandInProbe.h"
#include "Tasks/Task.h"
#include "UObject/StrongObjectPtr.h"

// The other specs mean something only if the stand-in is as strict as the engine.
BEGIN_DEFINE_SPEC(FStandInSpec, "StandIn",
	EAutomationTestFlags::EditorContext | EAutomationTestFlags::ClientContext | EAutomationTestFlags::ProductFilter)
TStrongObjectPtr<UStandInProbe> Probe;
END_DEFINE_SPEC(FStandInSpec)

void FStandInSpec::Define()
{
	BeforeEach([this] { Probe.Reset(NewObject<UStandInProbe>()); });
	AfterEach([this] { Probe.Reset(); });

	It("collects what no property reaches", [this]
	{
		const TWeakObjectPtr<UObject> Held = Probe->Links.AddDefaulted_GetRef().Target = NewObject<UStandInProbe>();
		const TWeakObjectPtr<UObject> Lost = Probe->Unreflected = NewObject<UStandInProbe>();
		CollectGarbage(GARBAGE_COLLECTION_KEEPFLAGS);
		TestTrue(TEXT("held by a property"), Held.IsValid());
		TestFalse(TEXT("held by a plain member"), Lost.IsValid());

		Held->MarkAsGarbage();
		CollectGarbage(GARBAGE_COLLECTION_KEEPFLAGS);
		TestNull(TEXT("a reference to garbage"), Probe->Links[0].Target);
	});

	It("copies subobjects, shares other objects and drops what is transient", [this]
	{
		UStandInProbe* const Inner = NewObject<UStandInProbe>(Probe.Get());
		UStandInProbe* const Other = NewObject<UStandInProbe>();
		Inner->Counts.Add(TEXT("steps"), 3);
		Probe->Links = {{{Inner}, TEXT("inner")}, {{Other}, TEXT("other")}};
		Probe->Total = 7;

		const UStandInProbe* const Loaded =
			Cast<UStandInProbe>(StandIn::LoadSavedObject(StandIn::SaveObject(*Probe, nullptr), nullptr, NAME_None));
		for (const UStandInProbe* const Copy : TArray<const UStandInProbe*>{Loaded, DuplicateObject(Probe.Get(), nullptr)})
		{
			TestTrue(TEXT("the subobject is the copy's own"), Copy->Links[0].Target->GetOuter() == Copy);
			TestEqual(TEXT("its map"), CastChecked<UStandInProbe>(Copy->Links[0].Target)->Counts.FindRef(TEXT("steps")), 3);
			TestTrue(TEXT("the other object is shared"), Copy->Links[1].Target == Other);
			TestEqual(TEXT("name"), Copy->Links[1].Name, FName(TEXT("other")));
			TestEqual(TEXT("transient"), Copy->Total, 0);
		}
	});

#if WITH_EDITORONLY_DATA
	It("drops editor-only properties only when it cooks", [this]
	{
		Probe->Source = TEXT("text");
		const auto Reload = [this](const ITargetPlatform* Target)
		{ return CastChecked<UStandInProbe>(StandIn::LoadSavedObject(StandIn::SaveObject(*Probe, Target), nullptr, NAME_None)); };
		TestEqual(TEXT("saved"), Reload(nullptr)->Source, TEXT("text"));
		// The probe never looks at the platform, so any address will do.
		TestEqual(TEXT("cooked"), Reload(reinterpret_cast<const ITargetPlatform*>(this))->Source, TEXT(""));
	});
#endif

	It("binds a dynamic delegate once, and weakly", [this]
	{
		FStandInSignal Signal;
		Signal.AddDynamic(Probe.Get(), &UStandInProbe::Receive);
		AddExpectedError(TEXT("ensure failed"));
		Signal.AddDynamic(Probe.Get(), &UStandInProbe::Receive);
		Signal.Broadcast(2);
		TestEqual(TEXT("received"), Probe->Total, 2);
		Probe.Reset();
		CollectGarbage(GARBAGE_COLLECTION_KEEPFLAGS);
		TestFalse(TEXT("bound"), Signal.IsBound());
	});

	It("holds background work back, and runs it off the game thread", [this]
	{
		bool bOnWorker = false;
		StandIn::HoldBackgroundTasks(true);
		const UE::Tasks::FTask Work =
			UE::Tasks::Launch(TEXT("Work"), [&bOnWorker] { bOnWorker = !IsInGameThread(); }, UE::Tasks::ETaskPriority::Normal);
		StandIn::WaitForBackgroundTasks();
		TestFalse(TEXT("ready while held"), Work.IsCompleted());
		Work.Wait();
		TestTrue(TEXT("on a worker"), bOnWorker);
	});

	It("folds the case of names and converts text", [this]
	{
		const FName First(TEXT("StandInName"));
		TestTrue(TEXT("the first spelling"), FName(TEXT("standinNAME")).ToString().Equals(First.ToString()));
		const char* const Narrow = "a\xc3\xa9\xe2\x82\xac\xf0\x9f\x8f\x83";
		const FString Wide = TEXT("a\u00e9\u20ac\U0001f3c3");
		TestEqual(TEXT("from UTF-8"), FString(UTF8_TO_TCHAR(Narrow)), Wide);
		TestEqual(TEXT("to UTF-8"), FMemory::Memcmp(TCHAR_TO_UTF8(*Wide), Narrow, 11), 0);
		TestEqual(TEXT("Printf"), FString::Printf(TEXT("%s %03d %.1f%% %lld"), *Wide, 7, 2.5f, 1LL << 40),
			Wide + TEXT(" 007 2.5% 1099511627776"));
	});

	It("composes transforms child first", [this]
	{
		const FTransform Parent(FRotator(0, 90, 0), FVector(10, 0, 0), FVector(2));
		const FTransform Child(FRotator(90, 0, 0), FVector(1, 0, 0));
		TestEqual(TEXT("a point"), (Child * Parent).TransformPosition(FVector::ForwardVector), FVector(10, 2, 2));
		TestEqual(TEXT("relative"), (Child * Parent).GetRelativeTransform(Parent), Child);
		TestEqual(TEXT("inverse"), Parent * Parent.Inverse(), FTransform::Identity);
	});
}
