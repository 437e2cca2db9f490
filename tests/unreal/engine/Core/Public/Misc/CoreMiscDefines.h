#pragma once

#include "HAL/Platform.h"

// [KAWAII AnimNode_KawaiiPhysics.h]
enum
{
	INDEX_NONE = -1
};

#ifndef UE_BUILD_SHIPPING
#define UE_BUILD_SHIPPING 0
#endif

// [unconfirmed]
#define UE_NONCOPYABLE(Type) \
	Type(Type&&) = delete; \
	Type(const Type&) = delete; \
	Type& operator=(const Type&) = delete; \
	Type& operator=(Type&&) = delete;
#define PREPROCESSOR_JOIN_INNER(x, y) x##y
#define PREPROCESSOR_JOIN(x, y) PREPROCESSOR_JOIN_INNER(x, y)
#define UE_STRINGIZE_INNER(x) #x
#define UE_STRINGIZE(x) UE_STRINGIZE_INNER(x)
// [KAWAII KawaiiPhysicsCustomExternalForce.h]
#define PURE_VIRTUAL(Function, ...) \
	{ \
		checkf(false, TEXT("Pure virtual not implemented (%s)"), TEXT(#Function)); \
		__VA_ARGS__ \
	}
