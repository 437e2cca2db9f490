//! Compression: how small real clips get, and how true dense keys are, judged without the compiler's own gauge.

mod accuracy;
mod malformed;
mod seeded;
mod sizes;
mod support;
