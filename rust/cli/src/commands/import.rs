//! `poseplan import`.

use super::documents::{ClipArgs, DocumentFile, in_file};
use crate::output::{Outcome, Output, report};
use poseplan_compiler::WorkingCopy;
use poseplan_import::Files;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A glTF, GLB, FBX or BVH file, or a source document
    file: PathBuf,
    #[command(flatten)]
    clip: ClipArgs,
    /// The .clip.json to write. One that exists gets the new keys, and keeps what was added to it
    #[arg(short, long, value_name = "DOC")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output) -> Outcome {
        let source = inputs.import(&self.file)?;
        report(&source.warnings);
        let (file, choice) = (DocumentFile::hold(&self.output)?, self.clip.choice());
        let imported = if self.output.exists() {
            let mut copy = file.open()?;
            copy.reimport(&source, &choice, |text| file.save(text)).map(|changed| (copy, changed))
        } else {
            WorkingCopy::import(&source, &choice, |text| file.save(text)).map(|copy| (copy, true))
        };
        let (copy, changed) = imported.map_err(|problem| in_file(&self.file, problem))?;
        file.announce(out, copy.document(), changed, &source.warnings)
    }
}
