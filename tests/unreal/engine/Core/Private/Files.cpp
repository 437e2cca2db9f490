#include "Containers/StringConv.h"
#include "HAL/FileManager.h"
#include "HAL/PlatformMisc.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool FFileHelper::LoadFileToArray(TArray<uint8>& Result, const TCHAR* Filename, uint32)
{
	FILE* const File = fopen(TCHAR_TO_UTF8(Filename), "rb");
	if (!File)
	{
		return false;
	}
	Result.Reset();
	uint8 Chunk[4096];
	while (!feof(File) && !ferror(File))
	{
		Result.Append(Chunk, int32(fread(Chunk, 1, sizeof(Chunk), File)));
	}
	const bool bRead = ferror(File) == 0;
	return fclose(File) == 0 && bRead;
}

bool FFileHelper::LoadFileToString(FString& Result, const TCHAR* Filename)
{
	TArray<uint8> Bytes;
	if (!LoadFileToArray(Bytes, Filename))
	{
		return false;
	}
	Result = Bytes.Num() >= 2 && Bytes[0] == 0xff && Bytes[1] == 0xfe
		? FString::ConstructFromPtrSize(reinterpret_cast<const TCHAR*>(Bytes.GetData()), Bytes.Num() / 2)
		: FString::ConstructFromPtrSize(reinterpret_cast<const UTF8CHAR*>(Bytes.GetData()), Bytes.Num());
	Result.RemoveFromStart(TEXT("\xfeff"));
	return true;
}

bool FFileHelper::SaveArrayToFile(TArrayView<const uint8> Array, const TCHAR* Filename)
{
	IFileManager::Get().MakeDirectory(*FPaths::GetPath(Filename), true);
	FILE* const File = fopen(TCHAR_TO_UTF8(Filename), "wb");
	if (!File)
	{
		return false;
	}
	const bool bWritten = Array.IsEmpty() || fwrite(Array.GetData(), Array.Num(), 1, File) == 1;
	return fclose(File) == 0 && bWritten;
}

// Left to choose, the engine writes anything beyond ASCII as UTF-16.
bool FFileHelper::SaveStringToFile(const FString& String, const TCHAR* Filename, EEncodingOptions EncodingOptions)
{
	const FTCHARToUTF8 Narrow(*String);
	if (EncodingOptions == EEncodingOptions::AutoDetect && Narrow.Length() != String.Len())
	{
		const FString Marked = TEXT("\xfeff") + String;
		return SaveArrayToFile({reinterpret_cast<const uint8*>(*Marked), Marked.Len() * 2}, Filename);
	}
	return SaveArrayToFile({reinterpret_cast<const uint8*>(Narrow.Get()), Narrow.Length()}, Filename);
}

FString FPaths::ProjectDir()
{
	const FString Scratch = FPlatformMisc::GetEnvironmentVariable(TEXT("POSEPLAN_SCRATCH"));
	return Scratch.IsEmpty() ? FString::Printf(TEXT("%hs/Project%d/"), P_tmpdir, getpid()) : Scratch / TEXT("Project/");
}

bool FPaths::ValidatePath(const FString& InPath)
{
	return strpbrk(TCHAR_TO_UTF8(*InPath), "?:&*\"<>|%#@^") == nullptr;
}

FString FPaths::ConvertRelativePathToFull(const FString& InPath)
{
	char Current[4096];
	verify(getcwd(Current, sizeof(Current)));
	return ConvertRelativePathToFull(UTF8_TO_TCHAR(Current), InPath);
}

bool FPaths::FileExists(const FString& InPath)
{
	struct stat Status = {};
	return stat(TCHAR_TO_UTF8(*InPath), &Status) == 0 && S_ISREG(Status.st_mode);
}

static int32 FindLastOf(const FString& Text, const TCHAR* Mark)
{
	return Text.Find(Mark, ESearchCase::CaseSensitive, ESearchDir::FromEnd);
}

FString FPaths::GetPath(const FString& InPath)
{
	return InPath.Left(FindLastOf(InPath, TEXT("/")));
}
FString FPaths::GetCleanFilename(const FString& InPath)
{
	return InPath.Mid(FindLastOf(InPath, TEXT("/")) + 1);
}

IFileManager& IFileManager::Get()
{
	static IFileManager Manager;
	return Manager;
}

bool IFileManager::MakeDirectory(const TCHAR* Path, bool Tree)
{
	if (const FString Parent = FPaths::GetPath(Path); Tree && !Parent.IsEmpty())
	{
		MakeDirectory(*Parent, true);
	}
	return mkdir(TCHAR_TO_UTF8(Path), 0777) == 0 || errno == EEXIST;
}

bool IFileManager::DeleteDirectory(const TCHAR* Path, bool RequireExists, bool Tree)
{
	const auto Remove = [](const char* Entry, const struct stat*, int, FTW*) { return remove(Entry); };
	const FTCHARToUTF8 Narrow(Path);
	return (Tree ? nftw(Narrow.Get(), Remove, 16, FTW_DEPTH | FTW_PHYS) : rmdir(Narrow.Get())) == 0 || (!RequireExists && errno == ENOENT);
}

bool IFileManager::Delete(const TCHAR* Filename)
{
	return unlink(TCHAR_TO_UTF8(Filename)) == 0 || errno == ENOENT;
}
