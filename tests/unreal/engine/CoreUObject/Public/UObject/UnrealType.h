#pragma once

#include "UObject/Class.h"

class FProperty
{
public:
	// [unconfirmed]
	FName GetFName() const { return Name; }

private:
	friend struct StandIn::FReflection;
	friend class UStruct;

	FName Name;
	bool bTransient = false;
	bool bEditorOnly = false;
	void (*Serialize)(FArchive& Ar, void* Container) = nullptr;
};

// [unconfirmed]
template <typename T>
T* FindFProperty(const UStruct* Owner, FName FieldName) { return Owner->FindPropertyByName(FieldName); }

namespace EPropertyChangeType
{
using Type = uint32;
inline constexpr Type Unspecified = 1 << 0;
inline constexpr Type ValueSet = 1 << 4;
inline constexpr Type Interactive = 1 << 6;
inline constexpr Type Redirected = 1 << 7;
}

struct FPropertyChangedEvent
{
	// [unconfirmed]
	FProperty* Property;
	FProperty* MemberProperty;
	EPropertyChangeType::Type ChangeType;

	FPropertyChangedEvent(FProperty* InProperty, EPropertyChangeType::Type InChangeType = EPropertyChangeType::Unspecified) : Property(InProperty), MemberProperty(InProperty), ChangeType(InChangeType) {}
	FName GetMemberPropertyName() const { return MemberProperty ? MemberProperty->GetFName() : FName(); }
};
