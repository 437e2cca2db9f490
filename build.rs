//! Generates the bridge's C++ half, and leaves it in `cpp/` beside the archive.
//!
//! It is not compiled here: only the host knows which compiler, standard library and flags it must match.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const BRIDGE: &str = "rust/bridge/src/ffi.rs";

fn main() -> Result<(), Box<dyn Error>> {
    let _uncompiled = cxx_build::bridge(BRIDGE);

    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    let generated = |folder: &str, extension: &str| {
        out_dir.join(format!("cxxbridge/{folder}/{}/{BRIDGE}.{extension}", env!("CARGO_PKG_NAME")))
    };
    let cxx_header =
        PathBuf::from(env::var_os("DEP_CXXBRIDGE1_HEADER").ok_or("cxx did not name its header")?);
    let cxx_source = cxx_header.ancestors().nth(2).ok_or("cxx's header has moved")?.join("src/cxx.cc");
    // OUT_DIR is PROFILE/build/PACKAGE/out.
    let cpp = out_dir.ancestors().nth(3).ok_or("OUT_DIR is not in a profile's folder")?.join("cpp");

    // `cxx.cc` includes `../include/cxx.h`, which settles the layout.
    publish(&generated("include", "h"), &cpp.join("include"), "poseplan.h")?;
    publish(&generated("sources", "cc"), &cpp.join("src"), "poseplan.cc")?;
    publish(&cxx_header, &cpp.join("include"), "cxx.h")?;
    publish(&cxx_source, &cpp.join("src"), "cxx.cc")
}

/// Leaves an unchanged file alone, so that the host's build does not recompile it.
fn publish(from: &Path, folder: &Path, name: &str) -> Result<(), Box<dyn Error>> {
    let bytes = fs::read(from).map_err(|cause| format!("cannot read {}: {cause}", from.display()))?;
    let to = folder.join(name);
    if fs::read(&to).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&to, bytes));
    Ok(written.map_err(|cause| format!("cannot write {}: {cause}", to.display()))?)
}
