#pragma once

#include "Containers/UnrealString.h"
#include "UObject/NameTypes.h"

// [ALS AlsCharacter_Debug.cpp]
class CORE_API FText
{
public:
	// [unconfirmed]
	FText() = default;
	// [KAWAII SKawaiiPhysicsPresetDiffWindow.cpp]
	static FText FromString(const FString& String);
	static FText AsNumber(int32 Value) { return FromString(FString::FromInt(Value)); }
	template <typename... Types>
	static FText Format(const FText& Pattern, const Types&... Arguments)
	{
		return Pattern.Fill({AsArgument(Arguments)...});
	}
	const FString& ToString() const { return Text; }
	// [KAWAII SKawaiiPhysicsNodeAuditWindow.cpp]
	bool IsEmpty() const { return Text.IsEmpty(); }

private:
	static FText AsArgument(const FText& Value) { return Value; }
	static FText AsArgument(int32 Value) { return AsNumber(Value); }
	FText Fill(std::initializer_list<FText> Arguments) const;

	FString Text;
};
