//! Times a market square of 10,000 characters, or soaks a crowd for a million ticks.
//!
//! ```text
//! cargo run --release -p poseplan-tests --example crowds square
//! cargo run --release -p poseplan-tests --example crowds soak [TICKS]
//! ```

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../../suite/busy.rs"]
mod busy;
#[path = "../../suite/crowd/soak.rs"]
mod soak;
mod square;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../../suite/support.rs"]
mod support;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::alloc::System;
use std::error::Error;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn heap_bytes() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

fn run_soak(ticks: usize) {
    let mut soak = soak::Soak::new(64);
    for tenth in 1..=10 {
        for _ in 0..ticks / 10 {
            soak.stir();
            soak.tick();
        }
        soak.fill();
        println!("{} ticks, all finite: {} bytes on the heap", ticks / 10 * tenth, heap_bytes());
    }
    let [added, removed, reloaded, ..] = soak.met;
    println!("{added} characters were added, {removed} removed and {reloaded} reloaded");
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["square"] => square::run()?,
        ["soak"] => run_soak(1_000_000),
        ["soak", ticks] => run_soak(ticks.parse()?),
        _ => return Err("usage: crowds square | crowds soak [TICKS]".into()),
    }
    Ok(())
}
