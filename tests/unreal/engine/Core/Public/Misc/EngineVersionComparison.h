#pragma once

// [KAWAII AnimNode_KawaiiPhysics.cpp]
#define UE_VERSION_OLDER_THAN(Major, Minor, Patch) \
	(ENGINE_MAJOR_VERSION * 10000 + ENGINE_MINOR_VERSION * 100 < (Major) * 10000 + (Minor) * 100 + (Patch))
