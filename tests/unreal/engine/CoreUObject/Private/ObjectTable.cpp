#include "ObjectTable.h"

#include "Misc/ScopeLock.h"
#include "StandIn/Objects.h"
#include "UObject/GCObject.h"

namespace StandIn
{
// Fixed in place, so that workers can resolve weak pointers while the game thread makes objects.
static UObject* ObjectSlots[1 << 20];
static int32 LastObjectIndex = 0;
static thread_local FObjectInitializer* CurrentInitializer = nullptr;

struct FReferencers
{
	FCriticalSection Lock;
	TArray<FGCObject*> All;
};

static FReferencers& Referencers()
{
	static FReferencers& Instance = *new FReferencers;
	return Instance;
}

int32 FObjectTable::NewIndex()
{
	const int32 Index = __atomic_add_fetch(&LastObjectIndex, 1, __ATOMIC_RELAXED);
	check(Index < int32(UE_ARRAY_COUNT(ObjectSlots)));
	return Index;
}

UObject* FObjectTable::At(int32 Index)
{
	return ObjectSlots[Index];
}

TArray<UObject*> FObjectTable::All()
{
	TArray<UObject*> Objects;
	for (int32 Index = 1; Index <= LastObjectIndex; ++Index)
	{
		if (ObjectSlots[Index])
		{
			Objects.Add(ObjectSlots[Index]);
		}
	}
	return Objects;
}

UObject* FObjectTable::FindChild(const UObject* Outer, FName Name)
{
	for (UObject* const Object : All())
	{
		if (Object->OuterPrivate == Outer && Object->NamePrivate == Name)
		{
			return Object;
		}
	}
	return nullptr;
}

void FObjectTable::AddPermanent(UObject& Object, const char* Name, const UClass* Class)
{
	Object.ClassPrivate = Class;
	Object.OuterPrivate = nullptr;
	Object.NamePrivate = Name;
	Object.ObjectFlags = RF_Public;
	Object.InternalIndex = NewIndex();
	Object.AddToRoot();
	ObjectSlots[Object.InternalIndex] = &Object;
}

UObject* FObjectTable::Construct(const UClass* Class, UObject* Outer, FName Name, EObjectFlags Flags)
{
	check(Class && Class->Construct);
	ensureMsgf(!Class->bAbstract || EnumHasAnyFlags(Flags, RF_ClassDefaultObject), TEXT("%s is abstract"), *Class->GetName());
	FObjectInitializer Initializer;
	Initializer.Class = Class;
	Initializer.Outer = Outer;
	Initializer.Name = Name.IsNone() ? MakeUniqueObjectName(Outer, Class) : Name;
	Initializer.Flags = Flags;

	// As in the engine, a name that is taken replaces its object in place.
	UObject* const Replaced = Name.IsNone() ? nullptr : FindChild(Outer, Name);
	Initializer.Index = Replaced ? Replaced->InternalIndex : NewIndex();
	if (Replaced)
	{
		checkf(Replaced->GetClass() == Class, TEXT("%s exists, with another class"), *Replaced->GetPathName());
		Destroy({Replaced});
	}
	void* const Memory = Replaced ? Replaced : FMemory::Malloc(Class->Size, Class->Alignment);

	const TGuardValue<FObjectInitializer*> Constructing(CurrentInitializer, &Initializer);
	UObject* const Object = Class->Construct(FMemory::Memzero(Memory, Class->Size), Initializer);
	check(Object == Memory);
	ObjectSlots[Initializer.Index] = Object;
	Object->PostInitProperties();
	return Object;
}

void FObjectTable::Destroy(const TArray<UObject*>& Objects)
{
	for (const UObject* const Object : Objects)
	{
		ObjectSlots[Object->InternalIndex] = nullptr;
	}
	for (UObject* const Object : Objects)
	{
		Object->BeginDestroy();
		checkf(Object->HasAnyFlags(RF_BeginDestroyed), TEXT("%s did not call Super::BeginDestroy"), *Object->GetName());
	}
	for (UObject* const Object : Objects)
	{
		Object->FinishDestroy();
	}
	for (UObject* const Object : Objects)
	{
		Object->~UObject();
	}
}

class FMarker final : public FReferenceCollector
{
public:
	TSet<const UObject*> Reached;
	TArray<UObject*> Pending;

	void Mark(const UObject* Object)
	{
		if (Object && !Reached.Contains(Object))
		{
			Reached.Add(Object);
			Pending.Add(const_cast<UObject*>(Object));
		}
	}

private:
	// A reference does not keep an object that is marked as garbage: it is cleared.
	void HandleObjectReference(UObject*& Object) override
	{
		Object = IsValid(Object) ? Object : nullptr;
		Mark(Object);
	}
};

void KeepEvenIfGarbage(FReferenceCollector& Collector, const UObject* Object)
{
	static_cast<FMarker&>(Collector).Mark(Object);
}

void FObjectTable::Collect(EObjectFlags KeepFlags)
{
	check(IsInGameThread());
	FMarker Marker;
	for (const UObject* const Object : All())
	{
		if (Object->bRootedPrivate || (IsValid(Object) && Object->HasAnyFlags(KeepFlags)))
		{
			Marker.Mark(Object);
		}
	}
	{
		const FScopeLock Lock(&Referencers().Lock);
		for (FGCObject* const Referencer : Referencers().All)
		{
			Referencer->AddReferencedObjects(Marker);
		}
	}
	FReferenceCollectorArchive Properties(Marker);
	while (!Marker.Pending.IsEmpty())
	{
		UObject* const Object = Marker.Pending.Pop();
		Marker.Mark(Object->OuterPrivate);
		Object->GetClass()->SerializeBin(Properties, Object);
		Object->GetClass()->AddReferences(Object, Marker);
	}

	TArray<UObject*> Unreachable = All();
	Unreachable.RemoveAll([&Marker](const UObject* Object) { return Object->bRootedPrivate || Marker.Reached.Contains(Object); });
	Destroy(Unreachable);
	for (UObject* const Object : Unreachable)
	{
		FMemory::Free(Object);
	}
}

UObject* ConstructObject(const UClass* Class, UObject* Outer, FName Name, EObjectFlags Flags)
{
	return FObjectTable::Construct(Class, Outer ? Outer : GetTransientPackageAsObject(), Name, Flags);
}

TArray<UObject*> ObjectsOfClass(const UClass* Class)
{
	TArray<UObject*> Objects = FObjectTable::All();
	Objects.RemoveAll([Class](const UObject* Object) { return !Object->IsA(Class) || Object->HasAnyFlags(RF_ClassDefaultObject); });
	return Objects;
}
}

UObject::UObject()
{
	if (const FObjectInitializer* const Initializer = StandIn::CurrentInitializer)
	{
		ClassPrivate = Initializer->Class;
		OuterPrivate = Initializer->Outer;
		NamePrivate = Initializer->Name;
		ObjectFlags = Initializer->Flags;
		InternalIndex = Initializer->Index;
	}
}

FObjectInitializer& FObjectInitializer::Get()
{
	checkf(StandIn::CurrentInitializer, TEXT("A UObject is made by NewObject"));
	return *StandIn::CurrentInitializer;
}

void CollectGarbage(EObjectFlags KeepFlags, bool)
{
	StandIn::FObjectTable::Collect(KeepFlags);
}

FWeakObjectPtr::FWeakObjectPtr(const UObject* Object)
	: Index(Object ? int32(Object->GetUniqueID()) : 0)
{
}

UObject* FWeakObjectPtr::Get() const
{
	UObject* const Object = StandIn::FObjectTable::At(Index);
	return IsValid(Object) ? Object : nullptr;
}

FGCObject::FGCObject()
{
	const FScopeLock Lock(&StandIn::Referencers().Lock);
	StandIn::Referencers().All.Add(this);
}

FGCObject::~FGCObject()
{
	const FScopeLock Lock(&StandIn::Referencers().Lock);
	StandIn::Referencers().All.Remove(this);
}
