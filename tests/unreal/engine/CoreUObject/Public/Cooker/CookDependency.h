#pragma once

#include "UObject/NameTypes.h"

#if WITH_EDITOR
namespace UE::Cook
{
class FCookDependency
{
public:
	// [unconfirmed]
	static FCookDependency Package(FName PackageName) { return {}; }
};
}
#endif
