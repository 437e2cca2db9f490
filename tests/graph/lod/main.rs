//! Levels of detail: dropped bones, thresholds, and meshes.

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../../suite/puppet.rs"]
mod puppet;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../../suite/support.rs"]
mod support;

mod bones;
mod thresholds;
mod traits;
