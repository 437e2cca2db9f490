//! The static library that C++ links: the runtime, behind its bridge. See `docs/cpp.md`.

// The bridge exports its own symbols; naming it is enough to link them.
use poseplan_bridge as _;
