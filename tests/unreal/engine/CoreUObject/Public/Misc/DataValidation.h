#pragma once

#include "UObject/Object.h"

// [API FDataValidationContext]
class FDataValidationContext
{
public:
	FDataValidationContext() = default;
	FDataValidationContext(const FDataValidationContext&) = delete;
	void AddError(const FText& Text) { Errors.Add(Text); }
	void AddWarning(const FText& Text) { Warnings.Add(Text); }
	uint32 GetNumErrors() const { return uint32(Errors.Num()); }
	// [unconfirmed]
	uint32 GetNumWarnings() const { return uint32(Warnings.Num()); }

private:
	TArray<FText> Errors;
	TArray<FText> Warnings;
};

// [unconfirmed]
inline EDataValidationResult CombineDataValidationResults(EDataValidationResult Result1, EDataValidationResult Result2)
{
	return FMath::Min(Result1, Result2);
}
