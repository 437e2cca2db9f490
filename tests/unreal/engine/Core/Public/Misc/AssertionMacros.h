#pragma once

#include "CoreTypes.h"
#include "StandIn/Format.h"

// [ACL UEDatabaseStreamer.h]
#define check(Expression) \
	{ \
		if (UNLIKELY(!(Expression))) \
		{ \
			::StandIn::FailCheck(#Expression, __FILE__, __LINE__); \
		} \
	}
#define checkf(Expression, ...) \
	{ \
		if (UNLIKELY(!(Expression))) \
		{ \
			::StandIn::Fail(true, #Expression, __FILE__, __LINE__, __VA_ARGS__); \
			__builtin_unreachable(); \
		} \
	}
#define verify(Expression) check(Expression)
// [KAWAII AnimNode_KawaiiPhysicsModifyBones.cpp]
#define ensureMsgf(Expression, ...) (LIKELY(Expression) || ::StandIn::Fail(false, #Expression, __FILE__, __LINE__, __VA_ARGS__))
// [KAWAII KawaiiPhysicsLibrary.cpp]
#define ensure(Expression) ensureMsgf(Expression, TEXT(""))
#define GET_MEMBER_NAME_CHECKED(Class, Member) ((void)sizeof(((Class*)nullptr)->Member), FName(TEXT(#Member)))
