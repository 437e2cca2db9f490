//! The C++ example, built with the system's compiler against the real archive.

// The compiler's flags are those of GCC and clang.
#![cfg(unix)]

#[allow(dead_code, reason = "its `main` is not ours")]
#[path = "../../rust/runtime/examples/crowd.rs"]
mod rust_example;
mod toolchain;

use poseplan::SimdLevel;
use poseplan_compiler::{AssetRef, Compiled, compile};
use std::process::Command;
use std::sync::Arc;
use toolchain::{EXAMPLE, compiler, generated, scratch, succeed};

const HERO: &str = include_str!("hero.plan.toml");

fn cook(text: &str) -> Compiled {
    let document = Arc::new(poseplan_demo_character::document());
    compile("hero.plan.toml", text, &|_: &AssetRef| Ok(document.clone())).unwrap()
}

/// The example, about to read these bytes from a file of this name.
fn example(name: &str, artifact: &[u8]) -> Command {
    std::fs::write(scratch(name), artifact).unwrap();
    let mut example = Command::new(&*EXAMPLE);
    example.arg(scratch(name));
    example
}

fn assert_refused(command: &mut Command, status: i32, words: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{command:?}: {message}");
    assert!(message.contains(words) && output.stdout.is_empty(), "{command:?}: {message}");
}

#[test]
fn one_thread_and_several_give_the_bits_that_rust_gives() {
    let Compiled { plan, artifact, .. } = cook(HERO);
    for simd in SimdLevel::available() {
        let expected = rust_example::play(&plan, simd);
        for threads in ["1", "3", "8"] {
            let printed = succeed(example("hero.cooked", &artifact).args([threads, simd.name()]));
            assert_eq!(printed, expected, "{threads} threads");
        }
    }
}

/// The examples ignore a refused input, so equal hashes alone would not show that any input arrived.
#[test]
fn each_input_reaches_the_poses_and_none_is_required() {
    let hash = |text: &str| {
        let printed = succeed(&mut example("renamed.cooked", &cook(text).artifact));
        printed.lines().find(|line| line.starts_with("pose hash")).unwrap().to_owned()
    };
    let driven = hash(HERO);
    for input in ["swing", "hold", "grip", "flinch"] {
        assert_ne!(hash(&HERO.replace(input, "renamed")), driven, "{input}");
    }
}

#[test]
fn a_corrupt_artifact_is_refused() {
    let artifact = cook(HERO).artifact;
    let mut flipped = artifact.clone();
    flipped[artifact.len() / 2] ^= 1;
    for damaged in [&flipped, &artifact[..artifact.len() / 2], HERO.as_bytes(), &[]] {
        assert_refused(&mut example("damaged.cooked", damaged), 1, "WrongTargetOrCorruptArtifact");
    }
}

#[test]
fn wrong_arguments_are_refused() {
    let artifact = cook(HERO).artifact;
    assert_refused(Command::new(&*EXAMPLE).arg(scratch("missing.cooked")), 1, "cannot read");
    assert_refused(Command::new(&*EXAMPLE).arg(scratch("")), 1, "cannot read");
    assert_refused(example("arguments.cooked", &artifact).args(["2", "mmx"]), 1, "UnavailableSimd");
    for threads in ["0", "-1", "2x", "", "99999999999"] {
        assert_refused(example("arguments.cooked", &artifact).arg(threads), 2, "usage");
    }
}

/// The archive holds a copy of `cxx.cc` that was compiled with exceptions.
#[test]
fn nothing_that_throws_is_linked() {
    let (program, throw) = (std::fs::read(&*EXAMPLE).unwrap(), b"__cxa_throw");
    assert!(!program.windows(throw.len()).any(|window| window == throw));
}

#[test]
fn a_unity_build_compiles_beside_unreals_macros() {
    let macros = [
        "check",
        "checkf",
        "verify",
        "verifyf",
        "ensure",
        "ensureMsgf",
        "TEXT",
        "PI",
        "INDEX_NONE",
        "IN",
        "OUT",
    ];
    let mut unity: String = macros.iter().map(|name| format!("#define {name} @\n")).collect();
    for file in ["include/poseplan.h", "src/poseplan.cc", "src/cxx.cc"] {
        unity += &format!("#include \"{}\"\n", generated(file).display());
    }
    std::fs::write(scratch("unity.cpp"), unity).unwrap();
    succeed(compiler().arg("-fsyntax-only").arg(scratch("unity.cpp")));
}
