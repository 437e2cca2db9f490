//! The `--threads` option.

use poseplan_compiler::{Code, Problem};
use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(clap::Args)]
pub struct Threads {
    /// Worker threads
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

impl Threads {
    pub fn pool(&self) -> Result<ThreadPool, Problem> {
        pool_of(self.threads)
    }
}

/// 0 is one thread a core.
pub fn pool_of(threads: u16) -> Result<ThreadPool, Problem> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.into()).build();
    pool.map_err(|error| Problem::error(Code::LimitExceeded, format!("threads cannot start: {error}")))
}
