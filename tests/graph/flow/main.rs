//! Selecting, transitions and state machines.

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../../suite/puppet.rs"]
mod puppet;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../../suite/support.rs"]
mod support;

mod choosing;
mod endings;
mod inertia;
mod machines;
mod mistakes;
mod stage;
