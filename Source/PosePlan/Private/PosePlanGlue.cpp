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
#include "poseplan_crowd.cc"
#include "poseplan_node.cc"
THIRD_PARTY_INCLUDES_END
