//! End-to-end tests, through the public API of the compiler and the runtime.

mod additives;
mod agreement;
mod artifacts;
mod binding;
mod busy;
mod compression;
mod constraints;
mod frames;
mod graph;
mod hosting;
mod layers;
mod pairing;
mod puppet;
mod random;
mod reference;
mod refusals;
mod root_motion;
mod same_bits;
mod scenarios;
mod support;
mod threads;
mod time;
mod tracks;
mod travel;
mod typos;
