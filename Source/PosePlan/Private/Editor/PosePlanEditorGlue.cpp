// The C++ half of the editor's bridge, built with this module's compiler and flags.

#include "PosePlanEditorBridge.h"

#if WITH_EDITOR
THIRD_PARTY_INCLUDES_START
// Every generated source defines the same three helpers, without guards.
#define ManuallyDrop EditorManuallyDrop
#define MaybeUninit EditorMaybeUninit
#define operator_new editor_operator_new
#include "poseplan_editor.cc"
#undef ManuallyDrop
#undef MaybeUninit
#undef operator_new
THIRD_PARTY_INCLUDES_END
#endif
