#pragma once

#include "CoreTypes.h"

// [unconfirmed]
enum EFileRead { FILEREAD_None = 0, FILEREAD_Silent = 2 };

class CORE_API IFileManager
{
public:
	// [unconfirmed]
	static IFileManager& Get();
	bool MakeDirectory(const TCHAR* Path, bool Tree = false);
	bool DeleteDirectory(const TCHAR* Path, bool RequireExists = false, bool Tree = false);
	bool Delete(const TCHAR* Filename);
};
