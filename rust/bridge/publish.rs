//! For build scripts: generates a bridge's C++ half, and leaves it in `cpp/` beside the archive.
//!
//! It is not compiled here: only the host knows which compiler, standard library and flags it must match.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The helpers that cxx writes into every source with no guard: a name, how each starts, and how it ends.
const UNGUARDED: [(&str, &str, &str); 6] = [
    ("UNINIT", "template <typename T>\nclass Slice<T>::uninit {};", "noexcept {}\n"),
    ("NEW", "template <typename T, typename = void *>\nstruct operator_new", "T::operator new(sz); }\n};\n"),
    ("MANUALLY_DROP", "template <typename T>\nunion ManuallyDrop", "\n};\n"),
    ("MAYBE_UNINIT", "template <typename T>\nunion MaybeUninit", "\n};\n"),
    ("SLICE", "template <typename T>\nclass impl<Slice<T>> final", "\n};\n"),
    ("RELOCATABLE", "template <typename T>\nstruct IsRelocatableOrArray :", "IsRelocatableOrArray<T> {};\n"),
];

/// Each bridge is a source file of this package, with the name of the header and source to make from it.
pub fn bridges(bridges: &[(&str, &str)]) -> Result<(), Box<dyn Error>> {
    let _uncompiled = cxx_build::bridges(bridges.iter().map(|(source, _)| source));

    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    // OUT_DIR is PROFILE/build/PACKAGE/out.
    let cpp = out_dir.ancestors().nth(3).ok_or("OUT_DIR is not in a profile's folder")?.join("cpp");
    for (source, name) in bridges {
        let generated = |folder: &str, extension: &str| {
            out_dir.join(format!("cxxbridge/{folder}/{}/{source}.{extension}", env!("CARGO_PKG_NAME")))
        };
        publish(&generated("include", "h"), &cpp.join("include"), &format!("{name}.h"))?;
        publish(&generated("sources", "cc"), &cpp.join("src"), &format!("{name}.cc"))?;
    }

    let cxx_header =
        PathBuf::from(env::var_os("DEP_CXXBRIDGE1_HEADER").ok_or("cxx did not name its header")?);
    let cxx_source = cxx_header.ancestors().nth(2).ok_or("cxx's header has moved")?.join("src/cxx.cc");
    // `cxx.cc` includes `../include/cxx.h`, which settles the layout.
    publish(&cxx_header, &cpp.join("include"), "cxx.h")?;
    publish(&cxx_source, &cpp.join("src"), "cxx.cc")
}

/// Leaves an unchanged file alone, so that the host's build does not recompile it.
fn publish(from: &Path, folder: &Path, name: &str) -> Result<(), Box<dyn Error>> {
    let text =
        fs::read_to_string(from).map_err(|cause| format!("cannot read {}: {cause}", from.display()))?;
    let bytes = guard_helpers(text).into_bytes();
    let to = folder.join(name);
    if fs::read(&to).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&to, bytes));
    Ok(written.map_err(|cause| format!("cannot write {}: {cause}", to.display()))?)
}

/// Lets several bridges share one translation unit, as they do in a unity build.
fn guard_helpers(mut text: String) -> String {
    for (name, first, last) in UNGUARDED {
        let Some(start) = text.find(first) else { continue };
        let Some(length) = text[start..].find(last) else { continue };
        text.insert_str(start + length + last.len(), "#endif\n");
        text.insert_str(start, &format!("#ifndef POSEPLAN_CXX_{name}\n#define POSEPLAN_CXX_{name}\n"));
    }
    text
}
