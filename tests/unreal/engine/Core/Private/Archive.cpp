#include "Serialization/Archive.h"

#include "Containers/StringConv.h"
#include "Serialization/MemoryReader.h"
#include "Serialization/MemoryWriter.h"

FArchive::~FArchive() = default;
void FArchive::Serialize(void*, int64) {}
FArchive& FArchive::operator<<(FName&)
{
	return *this;
}
FArchive& FArchive::operator<<(UObject*&)
{
	return *this;
}

FArchive& operator<<(FArchive& Ar, FString& Value)
{
	TArray<TCHAR> Characters(*Value, Value.Len());
	Ar << Characters;
	if (Ar.IsLoading())
	{
		Value = FString::ConstructFromPtrSize(Characters.GetData(), Characters.Num());
	}
	return Ar;
}

FArchive& FMemoryArchive::operator<<(FName& Value)
{
	FString Spelling = Value.ToString();
	*this << Spelling;
	Value = FName(Spelling);
	return *this;
}

FArchive& FMemoryArchive::operator<<(UObject*&)
{
	checkf(false, TEXT("A memory archive cannot hold an object reference"));
}

FMemoryWriter::FMemoryWriter(TArray<uint8>& InBytes, bool bIsPersistent)
	: Bytes(InBytes)
{
	SetIsSaving(true);
	SetIsPersistent(bIsPersistent);
}

void FMemoryWriter::Serialize(void* Data, int64 Num)
{
	if (Offset + Num > Bytes.Num())
	{
		Bytes.SetNumUninitialized(int32(Offset + Num));
	}
	FMemory::Memcpy(Bytes.GetData() + Offset, Data, Num);
	Offset += Num;
}

FMemoryReader::FMemoryReader(const TArray<uint8>& InBytes, bool bIsPersistent)
	: Bytes(InBytes)
{
	SetIsLoading(true);
	SetIsPersistent(bIsPersistent);
}

void FMemoryReader::Serialize(void* Data, int64 Num)
{
	if (IsError() || Offset + Num > Bytes.Num())
	{
		SetError();
		return;
	}
	FMemory::Memcpy(Data, Bytes.GetData() + Offset, Num);
	Offset += Num;
}
