#pragma once

#include "CoreMinimal.h"

class UObject;

// [API FReimportHandler/Reimport]
namespace EReimportResult
{
enum Type
{
	Failed,
	Succeeded,
	Cancelled,
};
}

class FReimportHandler
{
public:
	// [VRM4U VRM4UImporterFactory.h]
	virtual bool CanReimport(UObject* Obj, TArray<FString>& OutFilenames) = 0;
	virtual void SetReimportPaths(UObject* Obj, const TArray<FString>& NewReimportPaths) = 0;
	virtual EReimportResult::Type Reimport(UObject* Obj) = 0;

	// [unconfirmed]
	virtual ~FReimportHandler() = default;
};

class FReimportManager
{
public:
	// [API FReimportManager]
	using FPostReimportNotification = TMulticastDelegate<void(UObject*, bool)>;

	static UNREALED_API FReimportManager* Instance();
	FPostReimportNotification& OnPostReimport() { return PostReimport; }

private:
	FPostReimportNotification PostReimport;
};
