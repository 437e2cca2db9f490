#pragma once

#include "CoreTypes.h"
#include "Misc/Char.h"

namespace ESearchCase
{
// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]
enum Type
{
	CaseSensitive,
	IgnoreCase
};
}

namespace ESearchDir
{
// [unconfirmed]
enum Type
{
	FromStart,
	FromEnd
};
}

// [KAWAII SKawaiiPhysicsWindScopeWindow.cpp]
struct FCString
{
	static CORE_API int32 Strlen(const TCHAR* String);
	// [CESIUM EncodedMetadataConversions.cpp]
	static CORE_API int32 Atoi(const TCHAR* String);
	// [unconfirmed]
	static CORE_API double Atod(const TCHAR* String);
};
