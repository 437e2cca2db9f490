//! Builds the archives and the command, and reads what cargo says about them.

use crate::platform::Platform;
use crate::{checkout, target_folder};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Cargo<'a> {
    pub profile: &'a str,
    pub platform: Platform,
}

/// What one run of cargo made.
#[derive(Default)]
pub struct Built {
    /// The archive or the program.
    pub file: PathBuf,
    /// Where the package's build script left the bridge.
    pub generated: Option<PathBuf>,
    /// What rustc says that an archive must be linked with.
    pub linker_flags: Option<String>,
    /// The folder of every crate that took part.
    pub crates: BTreeSet<PathBuf>,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Line {
    CompilerArtifact {
        package_id: String,
        manifest_path: PathBuf,
        target: Target,
        filenames: Vec<PathBuf>,
    },
    CompilerMessage {
        message: Diagnostic,
    },
    BuildScriptExecuted {
        package_id: String,
        out_dir: PathBuf,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    rendered: Option<String>,
}

impl Cargo<'_> {
    /// Each archive is built alone, so that no feature of the editor's reaches the game's.
    pub fn archive(&self, package: &str) -> Result<Built> {
        let mut cargo = self.command("rustc", package);
        cargo.args(["--lib", "--crate-type", "staticlib", "--features", "host-allocator"]);
        run(cargo.args(["--", "--print", "native-static-libs"]), package, "staticlib")
    }

    /// Naming the editor's package too gives their dependencies the same features, so none is compiled again.
    pub fn poseplan_command(&self) -> Result<Built> {
        let mut cargo = self.command("build", "poseplan-cli");
        run(cargo.args(["--package", "poseplan-editor", "--bin", "poseplan"]), "poseplan-cli", "bin")
    }

    fn command(&self, verb: &str, package: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(checkout()).args([verb, "--locked", "--message-format=json"]);
        cargo.args(["--package", package, "--profile", self.profile]);
        // Our archives need the host's allocator, so they must not replace the plain ones in `target/PROFILE`.
        // From cargo 1.91 the compiled dependencies are shared all the same.
        cargo.env("CARGO_TARGET_DIR", target_folder().join("plugin"));
        cargo.env(
            "CARGO_BUILD_BUILD_DIR",
            env::var_os("CARGO_BUILD_BUILD_DIR").map_or_else(target_folder, Into::into),
        );
        // Naming the host's triple would rebuild everything, but Unreal cannot link MinGW's or musl's output.
        let other_abi = cfg!(any(target_env = "musl", all(windows, target_env = "gnu")));
        if other_abi || Platform::host().ok() != Some(self.platform) {
            cargo.args(["--target", self.platform.triple()]);
        }
        // Otherwise C code is built for the newest macOS, which the engine's linker warns about.
        if self.platform.unreal_name() == "Mac" && env::var_os("MACOSX_DEPLOYMENT_TARGET").is_none() {
            cargo.env("MACOSX_DEPLOYMENT_TARGET", "11.0");
        }
        cargo
    }
}

fn run(cargo: &mut Command, package: &str, kind: &str) -> Result<Built> {
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    let (mut built, mut out_dirs, mut id) = (Built::default(), Vec::new(), None);
    for line in String::from_utf8_lossy(&output.stdout).lines().filter(|line| line.starts_with('{')) {
        match serde_json::from_str(line).context("cannot read cargo's messages")? {
            Line::CompilerArtifact { package_id, manifest_path, target, filenames } => {
                built.crates.extend(manifest_path.parent().map(Path::to_owned));
                // The package that was asked for comes last.
                if let (true, Some(file)) = (target.kind.iter().any(|each| each == kind), filenames.first()) {
                    (built.file, id) = (file.clone(), Some(package_id));
                }
            }
            Line::CompilerMessage { message } => match message.message.strip_prefix("native-static-libs:") {
                Some(flags) => built.linker_flags = Some(flags.to_owned()),
                None if message.level != "note" => eprint!("{}", message.rendered.unwrap_or_default()),
                None => {}
            },
            Line::BuildScriptExecuted { package_id, out_dir } => out_dirs.push((package_id, out_dir)),
            Line::Other => {}
        }
    }
    ensure!(output.status.success(), "cargo could not build {package}");
    let id = id.with_context(|| format!("cargo built no {kind} for {package}"))?;
    // OUT_DIR is PROFILE/build/PACKAGE/out.
    let out_dir = out_dirs.iter().find(|(owner, _)| *owner == id).map(|(_, out_dir)| out_dir);
    built.generated =
        out_dir.and_then(|out_dir| out_dir.ancestors().nth(3)).map(|profile| profile.join("cpp"));
    Ok(built)
}

/// The list that `PosePlanRust.Build.cs` reads. The C and C++ libraries of the engine's choice stand.
pub fn system_libraries(linker_flags: &str) -> String {
    let (mut libraries, mut flags) = (Vec::new(), linker_flags.split_whitespace());
    while let Some(flag) = flags.next() {
        let library = match flag {
            "-framework" => format!("framework {}\n", flags.next().unwrap_or_default()),
            "-lstdc++" | "-lc++" | "msvcrt.lib" => continue,
            _ if flag.starts_with("/defaultlib:") => continue,
            _ => format!("{}\n", flag.strip_prefix("-l").unwrap_or(flag)),
        };
        if !libraries.contains(&library) {
            libraries.push(library);
        }
    }
    libraries.concat()
}

#[cfg(test)]
mod tests {
    use super::system_libraries;

    #[test]
    fn each_platforms_flags_become_names_without_the_cpp_library() {
        assert_eq!(system_libraries(" -lstdc++ -lgcc_s -lm -ldl -lc -lm"), "gcc_s\nm\ndl\nc\n");
        assert_eq!(
            system_libraries("kernel32.lib ntdll.lib /defaultlib:msvcrt"),
            "kernel32.lib\nntdll.lib\n"
        );
        assert_eq!(system_libraries("-lc++ -framework Security -lSystem"), "framework Security\nSystem\n");
    }
}
