#pragma once

#include "UObject/Class.h"

class FGCObject;

namespace StandIn
{
/** Every live object, by an index that is never reused. */
class FObjectTable
{
public:
	static UObject* At(int32 Index);
	static TArray<UObject*> All();
	static UObject* FindChild(const UObject* Outer, FName Name);
	static UObject* Construct(const UClass* Class, UObject* Outer, FName Name, EObjectFlags Flags);
	/** Enters a class, struct or function, which lives for ever. The class of a class is left null, since it may not exist yet. */
	static void AddPermanent(UObject& Object, const char* Name, const UClass* Class);
	static void Collect(EObjectFlags KeepFlags);

private:
	static int32 NewIndex();
	static void Destroy(const TArray<UObject*>& Objects);
};
}

/** Hands a collector every reference that passes through it. */
class FReferenceCollectorArchive final : public FArchive
{
public:
	explicit FReferenceCollectorArchive(FReferenceCollector& InCollector)
		: Collector(InCollector)
	{
		ArIsObjectReferenceCollector = true;
	}
	using FArchive::operator<<;
	FArchive& operator<<(UObject*& Value) override
	{
		Collector.HandleObjectReference(Value);
		return *this;
	}

	FReferenceCollector& Collector;
};
