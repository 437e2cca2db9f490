#pragma once

#include "UObject/NameTypes.h"

#if WITH_EDITOR
namespace UE::Cook
{
class FCookDependency;
}

namespace StandIn
{
COREUOBJECT_API void RecordCookDependency(const UE::Cook::FCookDependency& Dependency);
}

namespace UE::Cook
{
// [API FCookDependency/Package]
class FCookDependency
{
public:
	static FCookDependency Package(FName PackageName) { return FCookDependency(PackageName); }

private:
	friend void StandIn::RecordCookDependency(const FCookDependency&);

	explicit FCookDependency(FName InName)
		: Name(InName)
	{
	}

	FName Name;
};
}
#endif
