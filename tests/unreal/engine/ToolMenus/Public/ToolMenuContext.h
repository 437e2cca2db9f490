#pragma once

#include "CoreMinimal.h"
#include "Templates/Casts.h"
#include "UObject/Object.h"

// [API FToolMenuSection]; its members are [unconfirmed]
struct FToolMenuContext
{
	void AddObject(UObject* InObject) { ContextObjects.Add(InObject); }

	template <typename ContextType>
	ContextType* FindContext() const
	{
		UObject* const* Found = ContextObjects.FindByPredicate([](UObject* Object) { return Cast<ContextType>(Object) != nullptr; });
		return Found != nullptr ? Cast<ContextType>(*Found) : nullptr;
	}

private:
	TArray<UObject*> ContextObjects;
};
