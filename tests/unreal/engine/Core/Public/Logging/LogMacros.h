#pragma once

#include "Containers/UnrealString.h"

namespace ELogVerbosity
{
// [unconfirmed]
enum Type : uint8
{
	NoLogging,
	Fatal,
	Error,
	Warning,
	Display,
	Log,
	Verbose,
	VeryVerbose,
	All = VeryVerbose
};
}

namespace StandIn
{
CORE_API void Log(const TCHAR* Category, ELogVerbosity::Type Verbosity, const FString& Message);
}

// [ALS AlsLog.h]
#define DECLARE_LOG_CATEGORY_EXTERN(Category, Default, Compiled) \
	extern struct FLogCategory##Category \
	{ \
		ELogVerbosity::Type Shown = ELogVerbosity::Default; \
	} Category
// [ALS AlsLog.cpp]
#define DEFINE_LOG_CATEGORY(Category) FLogCategory##Category Category
// [KAWAII KawaiiPhysicsLibrary.cpp]
#define DEFINE_LOG_CATEGORY_STATIC(Category, Default, Compiled) \
	static struct FLogCategory##Category \
	{ \
		ELogVerbosity::Type Shown = ELogVerbosity::Default; \
	} Category
#define UE_LOG(Category, Verbosity, ...) \
	{ \
		if (ELogVerbosity::Verbosity <= Category.Shown) \
		{ \
			::StandIn::Log(TEXT(#Category), ELogVerbosity::Verbosity, FString::Printf(__VA_ARGS__)); \
		} \
	}
