//! Builds C++ against the archive, the way that `docs/cpp.md` tells users to.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const FLAGS: &str =
    "-std=c++20 -fno-exceptions -fno-rtti -DRUST_CXX_NO_EXCEPTIONS -Wall -Wextra -Wshadow -Werror";

/// `cargo test` does not build a static library by itself.
static ARCHIVE: LazyLock<PathBuf> = LazyLock::new(|| {
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(ROOT).args(["build", "--locked", "--message-format=json-render-diagnostics"]);
    let messages = succeed(cargo.args(["--package", env!("CARGO_PKG_NAME"), "--profile", profile]));
    let mut messages =
        messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let library = messages.find(|message| message["target"]["kind"][0] == "staticlib");
    library.expect("cargo built no static library")["filenames"][0].as_str().unwrap().into()
});

/// The example, built once.
pub static EXAMPLE: LazyLock<PathBuf> = LazyLock::new(|| {
    // Test runners may give each test a process, and all of them must be able to build at once.
    let (building, built) = (scratch(&format!("crowd-{}", std::process::id())), scratch("crowd"));
    let mut build = compiler();
    build.arg("-O1").arg(Path::new(ROOT).join("examples/cpp/crowd.cpp"));
    build.args([generated("src/poseplan.cc"), generated("src/cxx.cc")]).arg(&*ARCHIVE);
    succeed(build.args(["-lpthread", "-ldl", "-lm", "-o"]).arg(&building));
    std::fs::rename(building, &built).unwrap();
    built
});

/// A file that the build leaves for C++.
pub fn generated(file: &str) -> PathBuf {
    ARCHIVE.with_file_name("cpp").join(file)
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn compiler() -> Command {
    let mut compiler = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()));
    compiler.args(FLAGS.split(' ')).arg("-I").arg(generated("include"));
    compiler
}

/// Returns the command's standard output.
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|cause| panic!("cannot start {command:?}: {cause}"));
    assert!(
        output.status.success(),
        "{command:?}: {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}
