//! Instruction sets, and the eight-lane types that the kernels are written in once for all of them.

mod level;
mod prefetch;
mod shuffle;
mod wide;

pub use level::{SimdLevel, UnavailableSimd};
pub(crate) use level::{Token, dispatch};
pub(crate) use prefetch::{Ahead, prefetch};
pub(crate) use shuffle::{Spreader, mix_words, transpose_halves};
pub(crate) use wide::{Lanes, Quat8, Vector8, WIDTH};
