#pragma once

#include "Containers/Array.h"
#include "Misc/CString.h"

// [ALS AlsCharacter_Debug.cpp]
/** Like the engine's, it compares and hashes without regard to case. */
class CORE_API FString
{
public:
	// [unconfirmed]
	FString();
	FString(const FString&);
	FString(FString&&);
	FString(const TCHAR* Text);
	FString(const ANSICHAR* Text);
	~FString();
	FString& operator=(const FString&);
	FString& operator=(FString&&);
	// [API FString]
	static FString ConstructFromPtrSize(const TCHAR* Text, int32 Size);
	static FString ConstructFromPtrSize(const UTF8CHAR* Text, int32 Size);

	// [unconfirmed]
	const TCHAR* operator*() const { return Data.IsEmpty() ? TEXT("") : Data.GetData(); }
	// [CESIUM EncodedFeaturesMetadata.cpp]
	const TCHAR& operator[](int32 Index) const
	{
		check(Index < Len());
		return Data[Index];
	}
	int32 Len() const { return Data.IsEmpty() ? 0 : Data.Num() - 1; }
	bool IsEmpty() const { return Len() == 0; }
	// [KAWAII KawaiiPhysicsBoneConstraintsDataAsset.cpp]
	void Empty() { Data.Empty(); }
	// [KAWAII KawaiiPhysicsLibrary.cpp]
	void Reset() { Data.Reset(); }
	// [CESIUM CesiumVoxelMetadataComponent.cpp]
	const TCHAR* begin() const { return **this; }
	const TCHAR* end() const { return **this + Len(); }

	// [unconfirmed]
	void AppendChars(const TCHAR* Text, int32 Count);
	// [VRM4U VrmConvert.cpp]
	FString& AppendChar(TCHAR Character);
	// [unconfirmed]
	FString& operator+=(const FString& Text);
	FString& operator+=(TCHAR Character) { return AppendChar(Character); }
	friend FString operator+(FString Left, const FString& Right)
	{
		Left += Right;
		return Left;
	}
	friend CORE_API FString operator/(const FString& Left, const FString& Right);

	// [VRM4U AnimNode_VrmPoseBlendNode.cpp]
	int32 Compare(const FString& Other, ESearchCase::Type SearchCase = ESearchCase::CaseSensitive) const;
	// [CESIUM CesiumGeoreference.cpp]
	bool Equals(const FString& Other, ESearchCase::Type SearchCase = ESearchCase::CaseSensitive) const
	{
		return Compare(Other, SearchCase) == 0;
	}
	// [unconfirmed]
	bool operator==(const FString& Other) const { return Equals(Other, ESearchCase::IgnoreCase); }
	bool operator==(const TCHAR* Other) const { return Equals(Other, ESearchCase::IgnoreCase); }
	bool operator<(const FString& Other) const { return Compare(Other, ESearchCase::IgnoreCase) < 0; }
	friend CORE_API uint32 GetTypeHash(const FString& Text);

	// [GLTF glTFRuntimeParser.cpp]
	int32 Find(const FString& SubStr, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase,
		ESearchDir::Type SearchDir = ESearchDir::FromStart) const;
	bool Contains(const FString& SubStr, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase) const
	{
		return Find(SubStr, SearchCase) != INDEX_NONE;
	}
	bool StartsWith(const FString& Prefix, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase) const;
	bool EndsWith(const FString& Suffix, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase) const;
	// [CESIUM CesiumGeoreference.cpp]
	bool RemoveFromStart(const FString& Prefix, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase);

	// [CESIUM EncodedMetadataConversions.cpp]
	FString Mid(int32 Start, int32 Count = 0x7fffffff) const;
	// [unconfirmed]
	FString Left(int32 Count) const { return Mid(0, Count); }
	// [VRM4U VrmBPFunctionLibrary.cpp]
	FString Replace(const TCHAR* From, const TCHAR* To, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase) const;
	// [KAWAII KawaiiPhysicsPresetDiffSnapshot.cpp]
	int32 ReplaceInline(const TCHAR* SearchText, const TCHAR* ReplacementText, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase);
	// [KAWAII SKawaiiPhysicsWindScopeWindow.cpp]
	bool Split(const FString& InS, FString* LeftS, FString* RightS, ESearchCase::Type SearchCase = ESearchCase::IgnoreCase,
		ESearchDir::Type SearchDir = ESearchDir::FromStart) const;
	// [API FString]
	int32 ParseIntoArray(TArray<FString>& OutArray, const TCHAR* Delimiter, bool bCullEmpty = true) const;
	int32 ParseIntoArrayLines(TArray<FString>& OutArray, bool bCullEmpty = true) const;

	// [KAWAII KawaiiPhysicsEditMode.cpp]
	static FString FromInt(int32 Number);
	// [VRM4U VrmUtilString.cpp]
	static FString Chr(TCHAR Character) { return ConstructFromPtrSize(&Character, 1); }

	template <SIZE_T Length, typename... Types>
	static FString Printf(const TCHAR (&Format)[Length], Types... Arguments)
	{
		static_assert(StandIn::AreFormatArguments<Types...>);
		return PrintfImpl(Format, Arguments...);
	}

	// [KAWAII AnimGraphNode_KawaiiPhysics.cpp]
	template <typename Range>
	static FString Join(const Range& Items, const TCHAR* Separator)
	{
		FString Joined;
		const TCHAR* Before = TEXT("");
		for (const auto& Item : Items)
		{
			Joined += Before;
			Joined += Item;
			Before = Separator;
		}
		return Joined;
	}

private:
	static FString PrintfImpl(const TCHAR* Format, ...);

	TArray<TCHAR> Data;
};
