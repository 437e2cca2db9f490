//! Sync groups, blend spaces, aim offsets and foot markers.

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../../suite/puppet.rs"]
mod puppet;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../../suite/support.rs"]
mod support;

mod feet;
mod mistakes;
mod periods;
mod stage;
mod sync;
mod weights;
