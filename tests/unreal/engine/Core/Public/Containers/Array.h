#pragma once

#include "Containers/ContainerAllocationPolicies.h"
#include "Misc/AssertionMacros.h"
#include "StandIn/Range.h"
#include "Templates/UnrealTemplate.h"

template <typename T, typename SizeType = int32>
class TArrayView;

// [ALS AlsCharacter.cpp]
/** Like the engine's, it moves elements as bytes, so a type that points into itself breaks here too. */
template <typename T, typename Allocator = FDefaultAllocator>
class TArray : public StandIn::TSearchable<TArray<T, Allocator>, T>
{
public:
	// [unconfirmed]
	using ElementType = T;

	TArray() {}
	TArray(const T* Items, int32 Count) { Append(Items, Count); }
	TArray(std::initializer_list<T> Items) { Append(Items); }
	TArray(const TArray& Other) { Append(Other); }
	TArray(TArray&& Other) { Take(Other); }
	template <typename U, typename OtherAllocator>
	explicit TArray(const TArray<U, OtherAllocator>& Other)
	{
		Append(Other);
	}
	template <typename U>
	explicit TArray(const TArrayView<U>& Other)
	{
		Append(Other);
	}
	~TArray() { Empty(); }

	TArray& operator=(const TArray& Other) { return this == &Other ? *this : Assign(Other); }
	template <typename OtherAllocator>
	TArray& operator=(const TArray<T, OtherAllocator>& Other)
	{
		return Assign(Other);
	}
	template <typename U>
	TArray& operator=(const TArrayView<U>& Other)
	{
		return Assign(Other);
	}
	TArray& operator=(std::initializer_list<T> Items) { return Assign(Items); }
	TArray& operator=(TArray&& Other)
	{
		if (this != &Other)
		{
			Empty();
			Take(Other);
		}
		return *this;
	}

	// [ALS AlsRigUnit_DistributeRotationSimple.cpp]
	int32 Num() const { return ArrayNum; }
	// [unconfirmed]
	int32 Max() const { return ArrayMax; }
	// [ACL AnimationCompressionLibraryDatabase.cpp]
	T* GetData() { return Storage.Get(); }
	const T* GetData() const { return Storage.Get(); }
	T& operator[](int32 Index)
	{
		check(Index >= 0 && Index < ArrayNum);
		return GetData()[Index];
	}
	const T& operator[](int32 Index) const
	{
		check(Index >= 0 && Index < ArrayNum);
		return GetData()[Index];
	}
	T& Last(int32 IndexFromTheEnd = 0) { return (*this)[ArrayNum - 1 - IndexFromTheEnd]; }
	const T& Last(int32 IndexFromTheEnd = 0) const { return (*this)[ArrayNum - 1 - IndexFromTheEnd]; }

	// [unconfirmed]
	bool operator==(const TArray& Other) const
	{
		bool bSame = ArrayNum == Other.ArrayNum;
		for (int32 Index = 0; bSame && Index < ArrayNum; ++Index)
		{
			bSame = GetData()[Index] == Other.GetData()[Index];
		}
		return bSame;
	}

	// [VRM4U VrmConvertModel.cpp]
	void Reserve(int32 Number)
	{
		check(Number >= 0);
		if (Number > ArrayMax)
		{
			SetCapacity(Number);
		}
	}
	void Reset(int32 NewSize = 0)
	{
		Truncate(0);
		Reserve(NewSize);
	}
	void Empty(int32 Slack = 0)
	{
		Truncate(0);
		SetCapacity(Slack);
	}

	// [GLTF glTFRuntimeParser.cpp]
	int32 AddUninitialized(int32 Count = 1)
	{
		check(Count >= 0);
		const int32 First = ArrayNum;
		if (First + Count > ArrayMax)
		{
			SetCapacity(First + Count + First / 2);
		}
		ArrayNum += Count;
		return First;
	}
	int32 AddZeroed(int32 Count = 1)
	{
		const int32 First = AddUninitialized(Count);
		FMemory::Memzero(GetData() + First, Count * sizeof(T));
		return First;
	}
	int32 AddDefaulted(int32 Count = 1)
	{
		const int32 First = AddZeroed(Count);
		for (int32 Index = First; Index < ArrayNum; ++Index)
		{
			new (GetData() + Index) T();
		}
		return First;
	}
	// [CESIUM CesiumEncodedMetadataUtility.cpp]
	template <typename... Types>
	int32 Emplace(Types&&... Arguments)
	{
		const int32 Index = AddUninitialized();
		new (GetData() + Index) T(Forward<Types>(Arguments)...);
		return Index;
	}
	template <typename... Types>
	T& Emplace_GetRef(Types&&... Arguments)
	{
		return (*this)[Emplace(Forward<Types>(Arguments)...)];
	}
	// [ALS AlsModule.cpp]
	T& AddDefaulted_GetRef() { return (*this)[AddDefaulted()]; }
	// [KAWAII AnimNode_KawaiiPhysicsCollision.cpp]
	int32 Add(const T& Item)
	{
		CheckOutside(&Item);
		return Emplace(Item);
	}
	int32 Add(T&& Item)
	{
		CheckOutside(&Item);
		return Emplace(MoveTemp(Item));
	}
	// [unconfirmed]
	T& Add_GetRef(const T& Item) { return (*this)[Add(Item)]; }
	T& Add_GetRef(T&& Item) { return (*this)[Add(MoveTemp(Item))]; }
	// [KAWAII KawaiiPhysicsEditorLibrary.cpp]
	int32 AddUnique(const T& Item)
	{
		const int32 Index = this->Find(Item);
		return Index == INDEX_NONE ? Add(Item) : Index;
	}
	// [GLTF glTFRuntimeParser.cpp]
	int32 Insert(T Item, int32 Index)
	{
		check(Index >= 0 && Index <= ArrayNum);
		const int32 Moved = AddUninitialized() - Index;
		FMemory::Memmove(GetData() + Index + 1, GetData() + Index, Moved * sizeof(T));
		new (GetData() + Index) T(MoveTemp(Item));
		return Index;
	}

	void Append(const T* Items, int32 Count) { AppendCopies(Items, Count); }
	void Append(std::initializer_list<T> Items) { AppendCopies(Items.begin(), int32(Items.size())); }
	template <typename U, typename OtherAllocator>
	void Append(const TArray<U, OtherAllocator>& Other)
	{
		AppendCopies(Other.GetData(), Other.Num());
	}
	template <typename U>
	void Append(const TArrayView<U>& Other)
	{
		AppendCopies(Other.GetData(), Other.Num());
	}

	// [KAWAII KawaiiPhysicsExternalForce_Wind.cpp]
	void Init(const T& Item, int32 Number)
	{
		Reset(Number);
		while (ArrayNum < Number)
		{
			Add(Item);
		}
	}
	// [VRM4U VrmConvertTexture.cpp]
	void SetNum(int32 NewNum, EAllowShrinking = EAllowShrinking::Yes)
	{
		NewNum > ArrayNum ? void(AddDefaulted(NewNum - ArrayNum)) : Truncate(NewNum);
	}
	void SetNumZeroed(int32 NewNum, EAllowShrinking = EAllowShrinking::Yes)
	{
		NewNum > ArrayNum ? void(AddZeroed(NewNum - ArrayNum)) : Truncate(NewNum);
	}
	// [GLTF glTFRuntimeSoundWave.cpp]
	void SetNumUninitialized(int32 NewNum, EAllowShrinking = EAllowShrinking::Yes)
	{
		NewNum > ArrayNum ? void(AddUninitialized(NewNum - ArrayNum)) : Truncate(NewNum);
	}

	// [KAWAII AnimNode_KawaiiPhysics.cpp]
	void RemoveAt(int32 Index, int32 Count = 1, EAllowShrinking = EAllowShrinking::Yes)
	{
		check(Index >= 0 && Count >= 0 && Index + Count <= ArrayNum);
		Destroy(Index, Index + Count);
		ArrayNum -= Count;
		FMemory::Memmove(GetData() + Index, GetData() + Index + Count, (ArrayNum - Index) * sizeof(T));
	}
	// [KAWAII AnimNode_KawaiiPhysicsSimulation.cpp]
	template <typename Predicate>
	int32 RemoveAll(const Predicate& Matches)
	{
		const int32 Before = ArrayNum;
		for (int32 Index = 0; Index < ArrayNum;)
		{
			if (Matches(GetData()[Index]))
			{
				RemoveAt(Index);
			}
			else
			{
				++Index;
			}
		}
		return Before - ArrayNum;
	}
	// [CESIUM CesiumIonPanel.cpp]
	template <typename Predicate>
	TArray FilterByPredicate(Predicate Matches) const
	{
		TArray Kept(*this);
		Kept.RemoveAll([&Matches](const T& Item) { return !Matches(Item); });
		return Kept;
	}
	// [CESIUM CesiumGaussianSplatSubsystem.cpp]
	int32 Remove(const T& Item)
	{
		CheckOutside(&Item);
		return RemoveAll([&Item](const T& Other) { return Other == Item; });
	}
	// [KAWAII AnimNode_KawaiiPhysicsSyncBone.cpp]
	T Pop(EAllowShrinking = EAllowShrinking::Yes)
	{
		T Item = MoveTemp(Last());
		Truncate(ArrayNum - 1);
		return Item;
	}

	// [unconfirmed]
	template <typename Predicate>
	void StableSort(const Predicate& IsBefore)
	{
		T* const Items = GetData();
		for (int32 Next = 1; Next < ArrayNum; ++Next)
		{
			for (int32 At = Next; At > 0 && IsBefore(StandIn::SortKey(Items[At]), StandIn::SortKey(Items[At - 1])); --At)
			{
				::Swap(Items[At], Items[At - 1]);
			}
		}
	}
	// [ALS AlsCharacter_Debug.cpp]
	template <typename Predicate>
	void Sort(const Predicate& IsBefore)
	{
		StableSort(IsBefore);
	}
	void Sort()
	{
		StableSort([](const auto& A, const auto& B) { return A < B; });
	}

	StandIn::TCheckedIterator<T> begin() { return {GetData(), ArrayNum, ArrayNum}; }
	StandIn::TCheckedIterator<T> end() { return {GetData() + ArrayNum, ArrayNum, ArrayNum}; }
	StandIn::TCheckedIterator<const T> begin() const { return {GetData(), ArrayNum, ArrayNum}; }
	StandIn::TCheckedIterator<const T> end() const { return {GetData() + ArrayNum, ArrayNum, ArrayNum}; }

private:
	using FStorage = typename Allocator::template TStorage<T>;

	void CheckOutside(const T* Item) const { check(UPTRINT(Item) - UPTRINT(GetData()) >= ArrayMax * sizeof(T)); }
	void SetCapacity(int32 Capacity)
	{
		Capacity = Capacity > FStorage::InlineCount ? Capacity : FStorage::InlineCount;
		if (Capacity != ArrayMax)
		{
			Storage.Resize(ArrayNum, Capacity);
			ArrayMax = Capacity;
		}
	}
	void Destroy(int32 First, int32 End)
	{
		if constexpr (!std::is_trivially_destructible_v<T>)
		{
			for (int32 Index = First; Index < End; ++Index)
			{
				GetData()[Index].~T();
			}
		}
	}
	void Truncate(int32 NewNum)
	{
		check(NewNum >= 0);
		Destroy(NewNum, ArrayNum);
		ArrayNum = NewNum;
	}
	template <typename U>
	void AppendCopies(const U* Items, int32 Count)
	{
		const int32 First = AddUninitialized(Count);
		if constexpr (std::is_same_v<T, U> && std::is_trivially_copyable_v<T>)
		{
			FMemory::Memcpy(GetData() + First, Items, Count * sizeof(T));
		}
		else
		{
			for (int32 Index = 0; Index < Count; ++Index)
			{
				new (GetData() + First + Index) T(Items[Index]);
			}
		}
	}
	template <typename Range>
	TArray& Assign(const Range& Items)
	{
		Reset();
		Append(Items);
		return *this;
	}
	void Take(TArray& Other)
	{
		FMemory::Memcpy(&Storage, &Other.Storage, sizeof(Storage));
		ArrayNum = Other.ArrayNum;
		ArrayMax = Other.ArrayMax;
		Other.Storage.Heap = nullptr;
		Other.ArrayNum = 0;
		Other.ArrayMax = FStorage::InlineCount;
	}

	FStorage Storage;
	int32 ArrayNum = 0;
	int32 ArrayMax = FStorage::InlineCount;
};
