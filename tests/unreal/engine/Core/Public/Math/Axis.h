#pragma once

// [KAWAII KawaiiPhysicsMirrorLimitsTest.cpp] [KAWAII AnimNode_KawaiiPhysicsCollision.cpp]
namespace EAxis
{
enum Type : int
{
	None,
	X,
	Y,
	Z,
};
}
