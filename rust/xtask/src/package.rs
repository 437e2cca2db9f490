//! `package`: the folder that a project drops into `Plugins`.

use crate::cargo::{Built, Cargo, system_libraries};
use crate::folder::{Files, hash, read_if_present};
use crate::platform::Platform;
use crate::{checkout, licences, target_folder};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const RUST_MODULE: &str = "Source/ThirdParty/PosePlanRust";

/// The checkout's folders, and where each goes. The engine never finds a plugin inside another, so those in
/// `Extras` do nothing until they are copied out.
const TREES: [(&str, &str); 10] = [
    ("Plugin/Config", "Config/"),
    ("Content", "Content/"),
    ("Source/PosePlan", "Source/PosePlan/"),
    ("Source/PosePlanEditor", "Source/PosePlanEditor/"),
    ("Source/PosePlanGraph", "Source/PosePlanGraph/"),
    ("Source/ThirdParty", "Source/ThirdParty/"),
    ("Plugin/UAF", "Extras/PosePlanUAF/"),
    ("Plugin/Bench", "Extras/PosePlanBench/"),
    ("Plugin/Tests", "Extras/PosePlanTests/"),
    ("Source/PosePlanTests", "Extras/PosePlanTests/Source/PosePlanTests/"),
];

/// The package that makes each archive, its library's name, and the bridges that it generates.
const ARCHIVES: [(&str, &str, &[&str]); 2] = [
    ("poseplan-unreal", "poseplan_unreal", &["cxx", "poseplan", "poseplan_node", "poseplan_crowd"]),
    ("poseplan-editor", "poseplan_editor", &["poseplan_editor"]),
];

#[derive(clap::Parser)]
pub struct Args {
    /// The cargo profile
    #[arg(long, default_value = "release")]
    profile: String,
    /// The Rust target to build for [default: this machine's]
    #[arg(long, value_name = "TRIPLE", value_parser = Platform::of_triple)]
    target: Option<Platform>,
    /// The plugin's folder; other platforms already in it stay [default: target/package/PosePlan]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Default for Args {
    fn default() -> Self {
        clap::Parser::parse_from(["package"])
    }
}

/// Returns the plugin's folder.
pub fn run(args: Args) -> Result<PathBuf> {
    let platform = args.target.map_or_else(Platform::host, Ok)?;
    let out = args.out.unwrap_or_else(|| target_folder().join("package/PosePlan"));
    let cargo = Cargo { profile: &args.profile, platform };

    let (mut files, mut crates, mut bridge) = (sources()?, BTreeSet::new(), Vec::new());
    for (package, library, bridges) in ARCHIVES {
        let built = cargo.archive(package)?;
        let generated = built.generated.as_ref().with_context(|| format!("{package} generated no bridge"))?;
        for name in bridges.iter().flat_map(|name| [format!("include/{name}.h"), format!("src/{name}.cc")]) {
            let path = generated.join(&name);
            bridge.extend(fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?);
            files.copy(format!("{RUST_MODULE}/{name}"), path);
        }
        let flags = built.linker_flags.as_ref().context("rustc did not list the system libraries")?;
        files.text(format!("{}{library}.system.txt", archives(platform)), system_libraries(flags));
        add_product(&mut files, &mut crates, &archives(platform), built);
    }
    add_product(&mut files, &mut crates, &tools(platform), cargo.poseplan_command()?);
    files.text(notices(platform), licences::notices(&crates)?);

    let stamp = hash(&bridge);
    files.text(format!("{RUST_MODULE}/include/bridge.txt"), format!("{stamp}\n"));
    files.text(format!("{}bridge.txt", archives(platform)), format!("{stamp}\n"));

    files.changes(&out, |name| owner(name).is_some_and(|owner| owner != platform))?.apply()?;
    warn_of_stale_platforms(&out, &stamp)?;
    println!("Packaged {} in {}", platform.folder(), out.display());
    Ok(out)
}

fn sources() -> Result<Files> {
    let mut files = Files::default();
    files.copy("PosePlan.uplugin", checkout().join("Plugin/PosePlan.uplugin"));
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        files.copy(format!("Licences/{licence}"), checkout().join(licence));
    }
    for (source, prefix) in TREES {
        files.copy_tree(prefix, &checkout().join(source))?;
    }
    Ok(files)
}

fn add_product(files: &mut Files, crates: &mut BTreeSet<PathBuf>, folder: &str, built: Built) {
    files.copy(format!("{folder}{}", built.file.file_name().unwrap_or_default().display()), built.file);
    crates.extend(built.crates);
}

fn warn_of_stale_platforms(out: &Path, stamp: &str) -> Result<()> {
    for platform in Platform::ALL {
        let theirs = read_if_present(&out.join(archives(platform)).join("bridge.txt"))?;
        if theirs.is_some_and(|theirs| theirs.trim_ascii() != stamp.as_bytes()) {
            eprintln!("warning: the bridge has changed, so {} must be packaged again", platform.folder());
        }
    }
    Ok(())
}

pub fn archives(platform: Platform) -> String {
    format!("{RUST_MODULE}/lib/{}/", platform.folder())
}

/// Not `Binaries`, which teams delete and keep out of version control.
fn tools(platform: Platform) -> String {
    format!("Tools/{}/", platform.folder())
}

pub fn command(platform: Platform) -> String {
    tools(platform) + if platform == Platform::Win64 { "poseplan.exe" } else { "poseplan" }
}

fn notices(platform: Platform) -> String {
    format!("Licences/ThirdParty-{}.txt", platform.folder())
}

/// The platform that a packaged file is for, unless it serves them all.
pub fn owner(name: &str) -> Option<Platform> {
    let owns = |platform| [archives, tools, notices].iter().any(|place| name.starts_with(&place(platform)));
    Platform::ALL.into_iter().find(|platform| owns(*platform))
}
