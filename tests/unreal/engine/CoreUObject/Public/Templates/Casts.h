#pragma once

#include "UObject/Class.h"

// [KAWAII KawaiiPhysicsEditorLibrary.cpp]
template <typename To, typename From>
auto* Cast(From* Src)
{
	using FResult = std::conditional_t<std::is_const_v<From>, const To, To>;
	using FBase = std::conditional_t<std::is_const_v<FResult>, const UObject, UObject>;
	FBase* const Object = Src;
	return Object && Object->IsA(To::StaticClass()) ? static_cast<FResult*>(Object) : nullptr;
}

template <typename To, typename From>
auto* Cast(const TObjectPtr<From>& Src)
{
	return Cast<To>(Src.Get());
}

template <typename To, typename From>
auto* CastChecked(const From& Src)
{
	auto* const Result = Cast<To>(Src);
	check(Result);
	return Result;
}
