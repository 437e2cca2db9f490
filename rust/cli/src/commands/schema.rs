//! `poseplan schema`.

use crate::output::{Outcome, Output};
use poseplan_compiler::schema;
use std::io::Write;

#[derive(clap::Args)]
pub struct Args {
    /// The kind of file
    #[arg(value_enum, default_value = "plan")]
    of: Kind,
}

#[derive(Clone, clap::ValueEnum)]
enum Kind {
    Plan,
    Scenario,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Outcome {
        let text = match self.of {
            Kind::Plan => schema::plan(),
            Kind::Scenario => schema::scenario(),
        };
        Ok(writeln!(out, "{text}")?)
    }
}
