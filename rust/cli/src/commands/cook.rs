//! `poseplan cook`.

use super::cache::CacheArgs;
use super::check::reported;
use super::{files, source_note, threads};
use crate::output::{Outcome, Output, report};
use indicatif::{ProgressBar, ProgressStyle};
use poseplan::{Manifest, Target};
use poseplan_compiler::{Cache, Compiled, CookOptions, Problem, Progress, Refusal};
use poseplan_import::Files;
use serde_json::Value;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A plan, or an animation file to cook one clip of
    source: PathBuf,
    /// Cook this clip alone, for late binding or to share between plans
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// What will load it: editor, client, lite or server
    #[arg(long, default_value = "client")]
    target: Target,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    cache: CacheArgs,
    /// Worker threads [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Args {
    pub fn run(mut self, inputs: &Files, out: &mut Output) -> Outcome {
        self.source = inputs.locate(&self.source)?;
        let cache = self.cache.open();
        let Compiled { artifact, manifest, cache_hits, .. } =
            reported(self.cook(inputs, cache.as_ref().map(|cache| cache as &dyn Cache)), out)?;
        let dependencies =
            manifest.dependencies.iter().map(|file| self.source.with_file_name("").join(&file.name));
        files::replace_artifact(&self.output, &artifact, dependencies.chain([self.source.clone()]))?;
        report(source_note::write(&self.output, &self.source).err().map(Problem::into_warning).as_slice());
        report(cache.and_then(|cache| cache.warning()).as_slice());
        if out.is_json {
            return out.json(&manifest_json(&manifest));
        }
        let (path, bytes, clips) = (self.output.display(), artifact.len(), manifest.clips.len());
        writeln!(out, "wrote {path}: {bytes} bytes for the {} target", self.target)?;
        Ok(writeln!(out, "  bones: {}, clips: {clips}, cache hits: {cache_hits}", manifest.bones)?)
    }

    fn cook(&self, inputs: &Files, cache: Option<&dyn Cache>) -> Result<Compiled, Refusal> {
        let pool = threads::pool_of(self.threads.unwrap_or(0))?;
        // It draws on standard error, and only if that is a terminal.
        let bar = ProgressBar::new_spinner().with_message("reading the sources");
        bar.tick();
        let style = ProgressStyle::with_template("cooking {wide_bar} {pos}/{len} clips, {msg}");
        let style = style.expect("the template is well formed");
        let show = |progress: Progress| {
            if progress.done == 0 {
                bar.set_length(progress.total as u64);
                bar.set_style(style.clone());
            }
            bar.set_position(progress.done as u64);
            bar.set_message(format!("{} from the cache", progress.cache_hits));
        };
        let mut options = CookOptions::new(self.target);
        options.cache = cache;
        options.progress = Some(&show);
        let cooked = pool.install(|| inputs.cook(&self.source, self.clip.as_deref(), &options));
        bar.finish_and_clear();
        cooked
    }
}

/// By way of text, which keeps the digits that each `f32` has.
pub fn manifest_json(manifest: &Manifest) -> Value {
    serde_json::to_string(manifest)
        .and_then(|text| serde_json::from_str(&text))
        .expect("a manifest is stored as JSON")
}
