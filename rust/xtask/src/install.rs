//! `install`: copies the packaged plugin into a project.

use crate::folder::Files;
use crate::package;
use crate::platform::Platform;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

pub const UAF: &str = "PosePlanUAF";
pub const BENCH: &str = "PosePlanBench";
pub const SPECS: &str = "PosePlanTests";

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds the .uproject file
    #[arg(value_name = "PROJECT_DIR")]
    project: PathBuf,
    #[command(flatten)]
    source: Source,
    /// Add the UAF trait's plugin, which is for Unreal 5.7 only
    #[arg(long)]
    uaf: bool,
    /// Add the automation specs' plugin
    #[arg(long)]
    specs: bool,
}

/// Where the packaged plugin comes from.
#[derive(clap::Args)]
pub struct Source {
    /// Take this packaged folder [default: package now, in release]
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

impl Source {
    pub fn packaged(&self) -> Result<PathBuf> {
        self.from.clone().map_or_else(|| package::run(package::Args::default()), Ok)
    }
}

pub fn run(args: &Args) -> Result<()> {
    project_file(&args.project)?;
    // A companion from an earlier version would not build against this one.
    let wanted = |name: &str, asked: bool| asked || args.project.join("Plugins").join(name).is_dir();
    let companions = [(UAF, args.uaf), (SPECS, args.specs), (BENCH, false)];
    let companions: Vec<_> =
        companions.into_iter().filter(|(name, asked)| wanted(name, *asked)).map(|(name, _)| name).collect();
    install(&args.source.packaged()?, &args.project, &companions)?;
    if args.uaf {
        println!("Enable \"PosePlan for UAF\" under Edit > Plugins.");
    }
    Ok(())
}

pub fn install(packaged: &Path, project: &Path, companions: &[&str]) -> Result<()> {
    let files = Files::recorded_in(packaged)?;
    // A platform that only the project's copy has was packaged by someone else.
    let brought: Vec<_> =
        Platform::ALL.into_iter().filter(|platform| files.any_under(&package::archives(*platform))).collect();
    let keep = |name: &str| package::owner(name).is_some_and(|owner| !brought.contains(&owner));

    let plugins = project.join("Plugins");
    let mut changes = vec![("PosePlan", files.changes(&plugins.join("PosePlan"), keep)?)];
    for &name in companions {
        let files = Files::recorded_in(packaged)?.within(&format!("Extras/{name}/"));
        ensure!(files.any_under(""), "{} holds no {name}", packaged.display());
        changes.push((name, files.changes(&plugins.join(name), |_| false)?));
    }
    for (name, changes) in changes {
        changes.apply()?;
        println!("Installed {}", plugins.join(name).display());
    }
    Ok(())
}

pub fn project_file(folder: &Path) -> Result<PathBuf> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot open the folder {}", folder.display()))?;
    let is_project = |path: &PathBuf| path.is_file() && path.extension().is_some_and(|end| end == "uproject");
    let project = entries.flatten().map(|entry| entry.path()).filter(is_project).min();
    project
        .with_context(|| format!("{} is not an Unreal project: it holds no .uproject file", folder.display()))
}
