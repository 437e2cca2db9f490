#pragma once

#include "CoreTypes.h"

// [unconfirmed]
enum EFileRead
{
	FILEREAD_None = 0,
	FILEREAD_Silent = 2
};

// [CESIUM CesiumRuntime.cpp]
class CORE_API IFileManager
{
public:
	static IFileManager& Get();
	bool MakeDirectory(const TCHAR* Path, bool Tree = false);
	// [unconfirmed]
	bool DeleteDirectory(const TCHAR* Path, bool RequireExists = false, bool Tree = false);
	bool Delete(const TCHAR* Filename);
};
