#pragma once

// [unconfirmed]
#define ENUM_CLASS_FLAGS(Enum) \
	inline constexpr Enum operator|(Enum A, Enum B) \
	{ \
		return Enum(static_cast<__underlying_type(Enum)>(A) | static_cast<__underlying_type(Enum)>(B)); \
	} \
	inline constexpr Enum operator&(Enum A, Enum B) \
	{ \
		return Enum(static_cast<__underlying_type(Enum)>(A) & static_cast<__underlying_type(Enum)>(B)); \
	} \
	inline constexpr Enum operator~(Enum A) \
	{ \
		return Enum(~static_cast<__underlying_type(Enum)>(A)); \
	} \
	inline constexpr bool operator!(Enum A) \
	{ \
		return !static_cast<__underlying_type(Enum)>(A); \
	} \
	inline constexpr Enum& operator|=(Enum& A, Enum B) \
	{ \
		return A = A | B; \
	} \
	inline constexpr Enum& operator&=(Enum& A, Enum B) \
	{ \
		return A = A & B; \
	}

template <typename Enum>
constexpr bool EnumHasAnyFlags(Enum Flags, Enum Contains)
{
	return !!(Flags & Contains);
}
