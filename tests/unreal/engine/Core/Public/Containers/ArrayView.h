#pragma once

#include "Containers/Array.h"

// [CESIUM CesiumGlobeAnchorCustomization.cpp]
template <typename T, typename SizeType>
class TArrayView : public StandIn::TSearchable<TArrayView<T, SizeType>, T>
{
public:
	// [unconfirmed]
	using ElementType = T;

	TArrayView() = default;
	TArrayView(T* InData, SizeType InCount)
		: Data(InData)
		, Count(InCount)
	{
		check(InCount >= 0);
	}
	template <typename Range>
		requires std::is_convertible_v<std::remove_pointer_t<decltype(DeclVal<Range&>().GetData())> (*)[], T (*)[]>
	TArrayView(Range&& Other)
		: Data(Other.GetData())
		, Count(Other.Num())
	{
	}
	template <SIZE_T Length>
	TArrayView(T (&Items)[Length])
		: Data(Items)
		, Count(Length)
	{
	}
	TArrayView(std::initializer_list<std::remove_const_t<T>> Items)
		requires std::is_const_v<T>
		: TArrayView(Items.begin(), int32(Items.size()))
	{
	}

	// [ACL AnimBoneCompressionCodec_ACLBase.h]
	T* GetData() const { return Data; }
	SizeType Num() const { return Count; }
	// [GLTF glTFAnimBoneCompressionCodec.cpp]
	T& operator[](int32 Index) const
	{
		check(Index >= 0 && Index < Count);
		return Data[Index];
	}
	// [unconfirmed]
	T& Last() const { return (*this)[Count - 1]; }
	TArrayView Slice(int32 Index, int32 InNum) const
	{
		check(Index >= 0 && Index + InNum <= Count);
		return TArrayView(Data + Index, InNum);
	}
	T* begin() const { return Data; }
	T* end() const { return Data + Count; }

private:
	T* Data = nullptr;
	SizeType Count = 0;
};

// [unconfirmed]
template <typename T>
using TConstArrayView = TArrayView<const T>;
template <typename T>
using TArrayView64 = TArrayView<T, int64>;

template <typename T>
TArrayView<T> MakeArrayView(T* Pointer, int32 Size)
{
	return TArrayView<T>(Pointer, Size);
}

template <typename Range>
auto MakeArrayView(Range&& Other)
{
	return MakeArrayView(Other.GetData(), Other.Num());
}
