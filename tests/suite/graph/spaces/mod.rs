//! Sync groups, blend spaces, aim offsets and foot markers.

mod feet;
mod mistakes;
mod periods;
mod stage;
mod sync;
mod weights;
