//! Levels of detail: dropped bones, thresholds, and meshes.

mod bones;
mod thresholds;
mod traits;
