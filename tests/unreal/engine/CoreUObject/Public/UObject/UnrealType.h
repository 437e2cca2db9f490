#pragma once

#include "UObject/Class.h"

// [KAWAII KawaiiPhysicsLibrary.cpp]
class FProperty
{
public:
	FName GetFName() const { return Name; }

private:
	friend struct StandIn::FReflection;
	friend class UStruct;

	FName Name;
	bool bTransient = false;
	bool bEditorOnly = false;
	void (*Serialize)(FArchive& Ar, void* Container) = nullptr;
};

template <typename T>
T* FindFProperty(const UStruct* Owner, FName FieldName)
{
	return Owner->FindPropertyByName(FieldName);
}

namespace EPropertyChangeType
{
// [ALS AlsRigUnit_ChainLength.cpp]
using Type = uint32;
// [unconfirmed]
inline constexpr Type Unspecified = 1 << 0;
// [KAWAII KawaiiPhysicsLimitsDataAsset.cpp]
inline constexpr Type ValueSet = 1 << 4;
// [KAWAII SKawaiiPhysicsWindScopeEditPanel.cpp]
inline constexpr Type Interactive = 1 << 6;
// [unconfirmed]
inline constexpr Type Redirected = 1 << 7;
}

// [KAWAII KawaiiPhysicsEditMode.cpp]
struct FPropertyChangedEvent
{
	FProperty* Property;
	// [API FPropertyChangedEvent/MemberProperty]
	FProperty* MemberProperty;
	// [ACL AnimationCompressionLibraryDatabase.cpp]
	EPropertyChangeType::Type ChangeType;

	// [unconfirmed]
	FPropertyChangedEvent(FProperty* InProperty, EPropertyChangeType::Type InChangeType = EPropertyChangeType::Unspecified)
		: Property(InProperty)
		, MemberProperty(InProperty)
		, ChangeType(InChangeType)
	{
	}
	// [ALS AlsAnimNotify_FootstepEffects.cpp]
	FName GetMemberPropertyName() const { return MemberProperty ? MemberProperty->GetFName() : FName(); }
};
