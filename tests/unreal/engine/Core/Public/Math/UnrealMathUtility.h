#pragma once

#include "CoreTypes.h"

// [KAWAII KawaiiPhysicsExternalForce_ProceduralWind.cpp]
#define UE_PI (3.1415926535897932f)
// [unconfirmed]
#define UE_DOUBLE_PI (3.141592653589793238462643383279502884)
// [ALS AlsAnimationInstance.cpp]
#define UE_SMALL_NUMBER (1.e-8f)
#define UE_KINDA_SMALL_NUMBER (1.e-4f)
// [GLTF glTFRuntimeAsset.cpp]
#define PI UE_PI
// [unconfirmed]
#define SMALL_NUMBER UE_SMALL_NUMBER
// [KAWAII AnimNode_KawaiiPhysicsSimulation.cpp]
#define KINDA_SMALL_NUMBER UE_KINDA_SMALL_NUMBER

#define STANDIN_REAL_FUNCTION(Name, Builtin) \
	static float Name(float Value) \
	{ \
		return __builtin_##Builtin##f(Value); \
	} \
	static double Name(double Value) \
	{ \
		return __builtin_##Builtin(Value); \
	}

struct FMath
{
	template <typename T>
	static constexpr T Abs(T A)
	{
		return A < T(0) ? -A : A;
	}
	template <typename T>
	static constexpr T Min(T A, T B)
	{
		return A < B ? A : B;
	}
	template <typename T>
	static constexpr T Max(T A, T B)
	{
		return B < A ? A : B;
	}
	template <typename T>
	static constexpr T Clamp(T X, T Low, T High)
	{
		return Max(Min(X, High), Low);
	}
	// [ALS AlsAnimationInstance.cpp]
	template <typename T, typename U>
	static constexpr T Lerp(const T& A, const T& B, const U& Alpha)
	{
		return static_cast<T>(A + Alpha * (B - A));
	}
	template <typename T>
	static constexpr auto DegreesToRadians(const T& Degrees)
	{
		return Degrees * static_cast<decltype(Degrees * 1.f)>(UE_DOUBLE_PI / 180);
	}

	// [KAWAII AnimNode_KawaiiPhysicsCollision.cpp]
	STANDIN_REAL_FUNCTION(Sqrt, sqrt)
	STANDIN_REAL_FUNCTION(Sin, sin)
	STANDIN_REAL_FUNCTION(Cos, cos)
	STANDIN_REAL_FUNCTION(Acos, acos)
	static double Atan2(double Y, double X) { return __builtin_atan2(Y, X); }
	// [KAWAII KawaiiPhysicsExternalForce_Basic.cpp]
	static float Fmod(float X, float Y) { return __builtin_fmodf(X, Y); }
	static double Fmod(double X, double Y) { return __builtin_fmod(X, Y); }
	// [unconfirmed]
	static int32 FloorToInt32(double Value) { return int32(__builtin_floor(Value)); }
	// [KAWAII SKawaiiPhysicsWindScopeWindow.cpp]
	// [KAWAII KawaiiPhysicsPerfTest.cpp]
	static bool IsFinite(double Value) { return __builtin_isfinite(Value); }
	// [KAWAII KawaiiPhysicsPresetTest.cpp]
	static bool IsNearlyZero(double Value, double ErrorTolerance = UE_SMALL_NUMBER) { return Abs(Value) <= ErrorTolerance; }
	static bool IsNearlyEqual(double A, double B, double ErrorTolerance = UE_SMALL_NUMBER) { return Abs(A - B) <= ErrorTolerance; }
};

#undef STANDIN_REAL_FUNCTION
