#pragma once

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "Cooker/CookDependency.h"
#endif

// [ACL AnimBoneCompressionCodec_ACLDatabase.h]
class FObjectPreSaveContext
{
public:
	// [API FObjectPreSaveContext]
	bool IsCooking() const { return Target != nullptr; }
#if WITH_EDITOR && ENGINE_MINOR_VERSION < 6
	void AddCookBuildDependency(UE::Cook::FCookDependency BuildDependency) { StandIn::RecordCookDependency(BuildDependency); }
#endif

private:
	friend class StandIn::FObjectSaver;

	explicit FObjectPreSaveContext(const ITargetPlatform* InTarget)
		: Target(InTarget)
	{
	}

	const ITargetPlatform* Target;
};
