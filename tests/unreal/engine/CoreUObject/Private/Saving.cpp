#include "StandIn/Saving.h"

#include "ObjectTable.h"
#include "Serialization/MemoryReader.h"
#include "Serialization/MemoryWriter.h"
#include "UObject/ObjectSaveContext.h"

#if WITH_EDITOR && ENGINE_MINOR_VERSION >= 6
#include "Cooker/CookEvents.h"
#endif

// An object is written as a reference to it, then its data, then the data of each subobject in the order of first mention.
// A reference is an index among those; one that is new is followed by its class, name and outer; any other object goes by path.
namespace StandIn
{
class FObjectSaver final : public FMemoryWriter
{
public:
	FObjectSaver(TArray<uint8>& InBytes, const ITargetPlatform* CookTarget, bool bInDuplicating)
		: FMemoryWriter(InBytes, true)
		, bDuplicating(bInDuplicating)
	{
		Target = CookTarget;
		SetFilterEditorOnly(CookTarget || !WITH_EDITORONLY_DATA);
	}

	void Write(UObject& Root)
	{
		bool bFiltered = IsFilterEditorOnly();
		FString ClassPath = Root.GetClass()->GetPathName();
		*this << bFiltered << ClassPath;
		Exports.Add(&Root);
		for (int32 Index = 0; Index < Exports.Num(); ++Index)
		{
			if (!bDuplicating)
			{
				Prepare(*Exports[Index]);
			}
			Exports[Index]->Serialize(*this);
		}
	}

	using FMemoryWriter::operator<<;
	FArchive& operator<<(UObject*& Value) override
	{
		UObject* const Object = IsValid(Value) && (bDuplicating || !Value->HasAnyFlags(RF_Transient)) ? Value : nullptr;
		const bool bNew = Object && Object->IsIn(Exports[0]) && !Exports.Contains(Object);
		int32 Index = bNew ? Exports.Add(Object) : Exports.Find(Object);
		*this << Index;
		if (bNew)
		{
			UObject* Class = Object->GetClass();
			UObject* Outer = Object->GetOuter();
			FName Name = Object->GetFName();
			*this << Class << Name << Outer;
		}
		else if (Index == INDEX_NONE)
		{
			FString Path = Object ? Object->GetPathName() : FString();
			*this << Path;
		}
		return *this;
	}

private:
	void Prepare(UObject& Object) const
	{
#if WITH_EDITOR
		if (Target)
		{
			Object.BeginCacheForCookedPlatformData(Target);
			verify(Object.IsCachedCookedPlatformDataLoaded(Target));
#if ENGINE_MINOR_VERSION >= 6
			UE::Cook::FCookEventContext Context;
			Object.OnCookEvent(UE::Cook::ECookEvent::PlatformCookDependencies, Context);
#endif
		}
#endif
		Object.PreSave(FObjectPreSaveContext(Target));
	}

	TArray<UObject*> Exports;
	bool bDuplicating;
};

class FObjectLoader final : public FMemoryReader
{
public:
	explicit FObjectLoader(const TArray<uint8>& InBytes)
		: FMemoryReader(InBytes, true)
	{
	}

	UObject* Read(UObject* Outer, FName Name, EObjectFlags Flags, bool bDuplicating)
	{
		bool bFiltered = false;
		FString ClassPath;
		*this << bFiltered << ClassPath;
		checkf(bFiltered || WITH_EDITORONLY_DATA, TEXT("A game loads only cooked objects"));
		SetFilterEditorOnly(bFiltered);
		Exports.Add(ConstructObject(FindObject<UClass>(nullptr, *ClassPath), Outer, Name, Flags));
		for (int32 Index = 0; Index < Exports.Num(); ++Index)
		{
			Exports[Index]->SetFlags(RF_NeedPostLoad);
			Exports[Index]->Serialize(*this);
		}
		check(!IsError());
		for (UObject* const Object : Exports)
		{
			if (bDuplicating)
			{
				Object->PostDuplicate(false);
			}
			Object->ConditionalPostLoad();
		}
		return Exports[0];
	}

	using FMemoryReader::operator<<;
	FArchive& operator<<(UObject*& Value) override
	{
		int32 Index = INDEX_NONE;
		*this << Index;
		if (Index == INDEX_NONE)
		{
			FString Path;
			*this << Path;
			Value = FindObject<UObject>(nullptr, *Path);
			if (!Value && !Path.IsEmpty())
			{
				UE_LOG(LogTemp, Warning, TEXT("Failed to load '%s'"), *Path);
			}
			return *this;
		}
		if (Index == Exports.Num())
		{
			Exports.Add(nullptr);
			UObject* Class = nullptr;
			UObject* Outer = nullptr;
			FName Name;
			*this << Class << Name << Outer;
			UObject* const DefaultSubobject = FObjectTable::FindChild(Outer, Name);
			Exports[Index] = DefaultSubobject ? DefaultSubobject : ConstructObject(static_cast<UClass*>(Class), Outer, Name, RF_NoFlags);
		}
		Value = Exports[Index];
		return *this;
	}

private:
	TArray<UObject*> Exports;
};

TArray<FName>& CookBuildDependencies()
{
	static TArray<FName> Names;
	return Names;
}

#if WITH_EDITOR
void RecordCookDependency(const UE::Cook::FCookDependency& Dependency)
{
	CookBuildDependencies().Add(Dependency.Name);
}
#endif

TArray<uint8> SaveObject(UObject& Object, const ITargetPlatform* CookTarget)
{
	TArray<uint8> Bytes;
	FObjectSaver(Bytes, CookTarget, false).Write(Object);
	return Bytes;
}

UObject* LoadSavedObject(const TArray<uint8>& Bytes, UObject* Outer, FName Name)
{
	return FObjectLoader(Bytes).Read(Outer, Name, RF_Public, false);
}
}

UObject* StaticDuplicateObject(const UObject* SourceObject, UObject* DestOuter, const FName DestName)
{
	TArray<uint8> Bytes;
	StandIn::FObjectSaver(Bytes, nullptr, true).Write(*const_cast<UObject*>(SourceObject));
	return StandIn::FObjectLoader(Bytes).Read(DestOuter, DestName, SourceObject->GetFlags() & ~RF_ClassDefaultObject, true);
}
