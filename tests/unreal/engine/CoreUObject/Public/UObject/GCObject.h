#pragma once

#include "UObject/Object.h"

// [GLTF glTFRuntimeParser.h]
class COREUOBJECT_API FGCObject
{
public:
	// [unconfirmed]
	FGCObject();
	FGCObject(const FGCObject&)
		: FGCObject()
	{
	}
	virtual ~FGCObject();
	FGCObject& operator=(const FGCObject&) { return *this; }
	virtual void AddReferencedObjects(FReferenceCollector& Collector) = 0;
	virtual FString GetReferencerName() const = 0;
};
