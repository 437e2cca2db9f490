// The C++ half of the bridge, built with this module's compiler and flags. The archive's own copy of cxx.cc is then never linked.

#include "PosePlanBridge.h"

#include <memory>

// cxx.cc asserts that this iterator is contiguous, which an older libc++ cannot work out without help.
template <>
struct std::pointer_traits<rust::Slice<const uint8_t>::iterator>
{
	using pointer = rust::Slice<const uint8_t>::iterator;
	using element_type = const uint8_t;
	using difference_type = std::ptrdiff_t;
};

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
