//! `poseplan completions`.

use crate::output::{Outcome, Output};
use clap::builder::PossibleValuesParser;
use poseplan::{SimdLevel, Target};
use std::io::Write;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will load the script
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, command: clap::Command, out: &mut Output) -> Outcome {
        // The generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut with_choices(command), "poseplan", &mut script);
        Ok(out.write_all(&script)?)
    }
}

/// The runtime parses these two itself, so clap does not know their words.
fn with_choices(command: clap::Command) -> clap::Command {
    command.mut_subcommands(with_choices).mut_args(|argument| match argument.get_long() {
        Some("target") => argument.value_parser(Target::ALL.map(Target::name)),
        Some("simd") => {
            argument.value_parser(PossibleValuesParser::new(SimdLevel::available().map(SimdLevel::name)))
        }
        _ => argument,
    })
}
