//! `poseplan completions`.

use crate::output::{Outcome, Output};
use std::io::Write;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will load the script
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, mut command: clap::Command, out: &mut Output) -> Outcome {
        // The generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "poseplan", &mut script);
        Ok(out.write_all(&script)?)
    }
}
