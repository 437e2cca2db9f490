#pragma once

#include "Containers/Array.h"
#include "Misc/CString.h"

// [GLTF glTFRuntimeAsset.cpp]
class CORE_API FTCHARToUTF8
{
public:
	// [unconfirmed]
	explicit FTCHARToUTF8(const TCHAR* Source);
	FTCHARToUTF8(const TCHAR* Source, int32 SourceLen);
	UE_NONCOPYABLE(FTCHARToUTF8)
	const ANSICHAR* Get() const { return Converted.GetData(); }
	// [GLTF glTFRuntimeAsset.cpp]
	int32 Length() const { return Converted.Num() - 1; }

private:
	TArray<ANSICHAR, TInlineAllocator<128>> Converted;
};

// [unconfirmed]
class CORE_API FUTF8ToTCHAR
{
public:
	explicit FUTF8ToTCHAR(const ANSICHAR* Source);
	FUTF8ToTCHAR(const ANSICHAR* Source, int32 SourceLen);
	FUTF8ToTCHAR(const UTF8CHAR* Source, int32 SourceLen)
		: FUTF8ToTCHAR(reinterpret_cast<const ANSICHAR*>(Source), SourceLen)
	{
	}
	UE_NONCOPYABLE(FUTF8ToTCHAR)
	const TCHAR* Get() const { return Converted.GetData(); }
	int32 Length() const { return Converted.Num() - 1; }

private:
	TArray<TCHAR, TInlineAllocator<128>> Converted;
};

// [CESIUM CesiumIonSession.cpp]
#define TCHAR_TO_UTF8(Text) (ANSICHAR*)FTCHARToUTF8((const TCHAR*)(Text)).Get()
#define UTF8_TO_TCHAR(Text) (TCHAR*)FUTF8ToTCHAR((const ANSICHAR*)(Text)).Get()

// [GLTF glTFRuntimeFunctionLibrary.cpp]
template <typename To>
	requires std::is_same_v<To, TCHAR>
FUTF8ToTCHAR StringCast(const UTF8CHAR* Str, int32 Len)
{
	return {Str, Len};
}

template <typename To>
	requires std::is_same_v<To, UTF8CHAR>
auto StringCast(const TCHAR* Str, int32 Len)
{
	struct FConversion : FTCHARToUTF8
	{
		using FTCHARToUTF8::FTCHARToUTF8;
		const UTF8CHAR* Get() const { return reinterpret_cast<const UTF8CHAR*>(FTCHARToUTF8::Get()); }
	};
	return FConversion(Str, Len);
}
