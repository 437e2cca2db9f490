// The C++ half of the bridge, built with this module's compiler and flags. The archive's own copy of cxx.cc is then never linked.

#include "PosePlanBridge.h"

THIRD_PARTY_INCLUDES_START
#include "cxx.cc"
#include "poseplan.cc"

// Every generated source defines the same three helpers, without guards.
#define ManuallyDrop NodeManuallyDrop
#define MaybeUninit NodeMaybeUninit
#define operator_new node_operator_new
#include "poseplan_node.cc"
#undef ManuallyDrop
#undef MaybeUninit
#undef operator_new
THIRD_PARTY_INCLUDES_END
