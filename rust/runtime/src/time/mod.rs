//! Integer clocks, and the one place where they advance.

mod course;
mod playhead;
mod step;
mod ticks;

pub(crate) use course::{Course, Leg};
pub(crate) use playhead::{Playhead, Rate, Span, Timeline, Travel};
pub use step::{InvalidStep, Step};
pub use ticks::Ticks;
