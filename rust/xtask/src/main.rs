//! `cargo xtask`: packages the Unreal plugin, installs it, and runs it in an engine. See `docs/packaging.md`.

mod cargo;
mod folder;
mod install;
mod licences;
mod package;
mod platform;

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
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Package(args) => package::run(args).map(drop),
        Task::Install(args) => install::run(&args),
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
