//! Integer clocks, and the one place where they advance.

mod ticks;

pub use ticks::Ticks;
