// The generated half of the editor's bridge, built with this module's compiler and flags.

#include "CoreMinimal.h"

#if WITH_EDITOR
THIRD_PARTY_INCLUDES_START
#include "poseplan_editor.cc"
THIRD_PARTY_INCLUDES_END
#endif
