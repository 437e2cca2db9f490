//! `cargo xtask`: packages the Unreal plugin, installs it, and runs it in an engine. See `docs/packaging.md`.

mod bench;
mod cargo;
mod engine;
mod folder;
mod host;
mod install;
mod licences;
mod package;
mod platform;
mod specs;

use clap::Parser;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Packages the Unreal plugin, installs it, and runs it in an engine.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Make the drop-in plugin folder, with its archives and the poseplan command
    Package(package::Args),
    /// Put the plugin in a project's Plugins/PosePlan
    Install(install::Args),
    /// Build the host project in an engine, and run the automation specs headless
    UnrealTest(specs::Args),
    /// Time 1, 50 and 200 characters in an engine, under PosePlan and under an Anim Blueprint
    UnrealBench(bench::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Package(args) => package::run(args).map(drop),
        Task::Install(args) => install::run(&args),
        Task::UnrealTest(args) => specs::run(&args),
        Task::UnrealBench(args) => bench::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause:#}");
            ExitCode::FAILURE
        }
    }
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in rust/xtask")
}

fn target_folder() -> PathBuf {
    let chosen = std::env::var_os("CARGO_TARGET_DIR").and_then(|folder| std::path::absolute(folder).ok());
    chosen.unwrap_or_else(|| checkout().join("target"))
}
