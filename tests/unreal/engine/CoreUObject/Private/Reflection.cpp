#include "StandIn/Reflection.h"

#include "ObjectTable.h"
#include "UObject/Package.h"

namespace StandIn
{
void FReflection::AddProperties(UStruct& Owner, std::initializer_list<FPropertyInfo> Properties)
{
	for (const FPropertyInfo& Info : Properties)
	{
		FProperty* const Property = Owner.Properties.Add_GetRef(new FProperty);
		Property->Name = Info.Name;
		Property->bTransient = Info.bTransient;
		Property->bEditorOnly = Info.bEditorOnly;
		Property->Serialize = Info.Serialize;
	}
}

UClass* FReflection::MakeClass(
	const FClassInfo& Info, std::initializer_list<FPropertyInfo> Properties, std::initializer_list<const char*> Functions)
{
	UClass* const Class = new UClass;
	FObjectTable::AddPermanent(*Class, Info.Name, nullptr);
	Class->SuperStruct = Info.Super;
	Class->Size = Info.Size;
	Class->Alignment = Info.Alignment;
	Class->bAbstract = Info.bAbstract;
	Class->Construct = Info.Construct;
	Class->AddReferences = Info.AddReferences;
	AddProperties(*Class, Properties);
	if (Info.Super)
	{
		Class->Functions = Info.Super->Functions;
	}
	for (const char* const Name : Functions)
	{
		UFunction* const Function = Class->Functions.Add_GetRef(new UFunction);
		FObjectTable::AddPermanent(*Function, Name, UFunction::StaticClass());
	}
	return Class;
}

UScriptStruct* FReflection::MakeStruct(
	const char* Name, void (*AddReferences)(void*, FReferenceCollector&), std::initializer_list<FPropertyInfo> Properties)
{
	UScriptStruct* const Struct = new UScriptStruct;
	FObjectTable::AddPermanent(*Struct, Name, UScriptStruct::StaticClass());
	Struct->AddStructReferences = AddReferences;
	AddProperties(*Struct, Properties);
	return Struct;
}

void FReflection::SerializeStruct(FArchive& Ar, const UScriptStruct* Struct, void* Instance)
{
	Struct->SerializeBin(Ar, Instance);
	if (Ar.IsObjectReferenceCollector() && Struct->AddStructReferences)
	{
		Struct->AddStructReferences(Instance, static_cast<FReferenceCollectorArchive&>(Ar).Collector);
	}
}

template <typename T>
static UClass* IntrinsicClass(const char* Name, UClass* Super)
{
	const auto Construct = [](void* Memory, const FObjectInitializer&) -> UObject* { return new (Memory) T(); };
	static UClass* const Class =
		FReflection::MakeClass({Name, Super, sizeof(T), alignof(T), false, Construct, &T::AddReferencedObjects}, {}, {});
	return Class;
}
}

UClass* UObject::StaticClass()
{
	return StandIn::IntrinsicClass<UObject>("Object", nullptr);
}
UClass* UClass::StaticClass()
{
	return StandIn::IntrinsicClass<UClass>("Class", UObject::StaticClass());
}
UClass* UFunction::StaticClass()
{
	return StandIn::IntrinsicClass<UFunction>("Function", UObject::StaticClass());
}
UClass* UPackage::StaticClass()
{
	return StandIn::IntrinsicClass<UPackage>("Package", UObject::StaticClass());
}
UClass* UScriptStruct::StaticClass()
{
	return StandIn::IntrinsicClass<UScriptStruct>("ScriptStruct", UObject::StaticClass());
}

FProperty* UStruct::FindPropertyByName(FName InName) const
{
	FProperty* const* const Found = Properties.FindByPredicate([InName](const FProperty* Property) { return Property->Name == InName; });
	return Found ? *Found : SuperStruct ? SuperStruct->FindPropertyByName(InName) : nullptr;
}

void UStruct::SerializeBin(FArchive& Ar, void* Data) const
{
	if (SuperStruct)
	{
		SuperStruct->SerializeBin(Ar, Data);
	}
	for (const FProperty* const Property : Properties)
	{
		if (!(Property->bTransient && Ar.IsPersistent()) && !(Property->bEditorOnly && Ar.IsFilterEditorOnly()))
		{
			Property->Serialize(Ar, Data);
		}
	}
}

UObject* UClass::GetDefaultObject() const
{
	if (!DefaultObject)
	{
		DefaultObject = StandIn::ConstructObject(
			this, nullptr, FName(TEXT("Default__") + GetName()), RF_Public | RF_ClassDefaultObject | RF_ArchetypeObject);
		DefaultObject->AddToRoot();
	}
	return DefaultObject;
}

UFunction* UClass::FindFunctionByName(FName InName) const
{
	UFunction* const* const Found =
		Functions.FindByPredicate([InName](const UFunction* Function) { return Function->GetFName() == InName; });
	return Found ? *Found : nullptr;
}

void FReferenceCollector::AddPropertyReferencesWithStructARO(const UScriptStruct* Struct, void* Instance, const UObject*)
{
	FReferenceCollectorArchive Properties(*this);
	StandIn::FReflection::SerializeStruct(Properties, Struct, Instance);
}
