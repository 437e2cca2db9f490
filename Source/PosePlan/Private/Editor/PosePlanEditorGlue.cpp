// The C++ half of the editor's bridge, built with this module's compiler and flags.

#include "PosePlanEditorBridge.h"

#if WITH_EDITOR
THIRD_PARTY_INCLUDES_START
#include "poseplan_editor.cc"
THIRD_PARTY_INCLUDES_END
#endif
