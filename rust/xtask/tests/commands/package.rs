//! `package`. The harness in `tests/unreal` builds and runs what the real cargo makes.

use crate::scratch::{PACKAGE, Scratch};

const WINDOWS: &str = "package --target x86_64-pc-windows-msvc";

fn rust(name: &str) -> String {
    format!("{PACKAGE}/Source/ThirdParty/PosePlanRust/{name}")
}

#[test]
fn the_folder_needs_nothing_else() {
    let scratch = Scratch::new();
    scratch.succeed("package");
    for name in
        ["PosePlan.uplugin", "Tools/Linux/poseplan", "Licences/LICENSE-MIT", "Config/FilterPlugin.ini"]
    {
        assert!(scratch.has(&format!("{PACKAGE}/{name}")), "{name}");
    }
    for name in ["lib/Linux/libposeplan_unreal.a", "lib/Linux/libposeplan_editor.a", "src/poseplan_editor.cc"]
    {
        assert_eq!(scratch.read(&rust(name)), "first\n");
    }
    assert_eq!(scratch.read(&rust("lib/Linux/poseplan_unreal.system.txt")), "m\n");
    let notices = scratch.read(&format!("{PACKAGE}/Licences/ThirdParty-Linux.txt"));
    assert!(notices.contains("leaf-1.0.0") && notices.contains("The leaf's licence"), "{notices}");
}

#[test]
fn the_archives_take_the_hosts_allocator_and_stay_clear_of_the_plain_ones() {
    let scratch = Scratch::new();
    scratch.succeed("package --profile dev");
    let archives = scratch.calls("rustc");
    assert_eq!(archives.len(), 2);
    assert!(
        archives
            .iter()
            .all(|call| call.contains("--features host-allocator") && call.contains("--profile dev"))
    );
    assert!(scratch.has("target/plugin/libposeplan_unreal.a"));
}

#[test]
fn a_second_platform_adds_to_the_folder() {
    let scratch = Scratch::new();
    scratch.succeed("package");
    assert!(!scratch.succeed(WINDOWS).contains("warning"));
    assert!(
        scratch.has(&rust("lib/Linux/libposeplan_unreal.a"))
            && scratch.has(&rust("lib/Win64/poseplan_unreal.lib"))
    );
    assert!(scratch.has(&format!("{PACKAGE}/Tools/Win64/poseplan.exe")));
    assert_eq!(scratch.read(&rust("lib/Win64/poseplan_editor.system.txt")), "ntdll.lib\n");
}

#[test]
fn a_platform_with_an_older_bridge_is_named() {
    let mut scratch = Scratch::new();
    scratch.succeed(WINDOWS);
    scratch.bridge = "second";
    assert!(scratch.succeed("package").contains("Win64 must be packaged again"));
    let stamp = scratch.read(&rust("include/bridge.txt"));
    assert_eq!(scratch.read(&rust("lib/Linux/bridge.txt")), stamp);
    assert_ne!(scratch.read(&rust("lib/Win64/bridge.txt")), stamp);
}

#[test]
fn a_failed_build_or_a_wrong_target_writes_nothing() {
    let mut scratch = Scratch::new();
    let (status, printed) = scratch.run("package --target x86_64-pc-windows-gnu");
    assert!(status == 2 && printed.contains("x86_64-pc-windows-msvc"), "{printed}");
    scratch.fault = "cargo-fails";
    scratch.fail("package", "cargo could not build poseplan-unreal");
    assert!(!scratch.has(PACKAGE));
}
