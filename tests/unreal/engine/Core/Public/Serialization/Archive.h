#pragma once

#include "Containers/UnrealString.h"
#include "UObject/NameTypes.h"

class ITargetPlatform;
class UObject;

namespace StandIn
{
class FObjectSaver;
}

// [ALS AlsCharacterMovementComponent.cpp]
class CORE_API FArchive
{
public:
	// [unconfirmed]
	virtual ~FArchive();
	// [ACL ACLStatsDumpCommandlet.cpp]
	virtual void Serialize(void* Value, int64 Length);
	// [unconfirmed]
	virtual FArchive& operator<<(FName& Value);
	virtual FArchive& operator<<(UObject*& Value);

	// [ALS AlsCameraSettings.cpp]
	bool IsLoading() const { return bLoading; }
	// [ALS AlsCharacterMovementComponent.cpp]
	bool IsSaving() const { return bSaving; }
	// [unconfirmed]
	bool IsPersistent() const { return bPersistent; }
	// [ACL AnimBoneCompressionCodec_ACLDatabase.cpp]
	bool IsFilterEditorOnly() const { return bFilterEditorOnly; }
	// [unconfirmed]
	bool IsObjectReferenceCollector() const { return ArIsObjectReferenceCollector; }
	// [API FArchiveState]
	bool IsCooking() const { return Target != nullptr; }
	const ITargetPlatform* CookingTarget() const { return Target; }
	// [ALS AlsCharacterMovementComponent.cpp]
	bool IsError() const { return bError; }
	// [unconfirmed]
	void SetError() { bError = true; }
	void SetIsLoading(bool bInIsLoading) { bLoading = bInIsLoading; }
	void SetIsSaving(bool bInIsSaving) { bSaving = bInIsSaving; }
	void SetIsPersistent(bool bInIsPersistent) { bPersistent = bInIsPersistent; }
	void SetFilterEditorOnly(bool bInFilterEditorOnly) { bFilterEditorOnly = bInFilterEditorOnly; }

	bool ArIsObjectReferenceCollector = false;

	template <typename T>
		requires std::is_arithmetic_v<T> || std::is_enum_v<T>
	friend FArchive& operator<<(FArchive& Ar, T& Value)
	{
		Ar.Serialize(&Value, sizeof(T));
		return Ar;
	}
	friend CORE_API FArchive& operator<<(FArchive& Ar, FString& Value);

	template <typename T, typename Allocator>
	friend FArchive& operator<<(FArchive& Ar, TArray<T, Allocator>& Items)
	{
		int32 Count = Items.Num();
		Ar << Count;
		if (Ar.IsLoading())
		{
			Items.Reset();
			Items.SetNum(Ar.IsError() ? 0 : Count);
		}
		if constexpr (std::is_arithmetic_v<T>)
		{
			Ar.Serialize(Items.GetData(), Items.Num() * int64(sizeof(T)));
		}
		else
		{
			for (T& Item : Items)
			{
				Ar << Item;
			}
		}
		return Ar;
	}

private:
	friend class StandIn::FObjectSaver;

	const ITargetPlatform* Target = nullptr;
	bool bLoading = false;
	bool bSaving = false;
	bool bPersistent = false;
	bool bFilterEditorOnly = false;
	bool bError = false;
};
