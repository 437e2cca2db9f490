//! `unreal-test`, and what it shares with `unreal-bench`.

use crate::scratch::Scratch;

const TEST: &str = "unreal-test --engine UE";

#[test]
fn without_an_engine_both_say_so_before_any_work() {
    let scratch = Scratch::new();
    scratch.set_version(5, 4);
    for command in ["unreal-test", "unreal-bench"] {
        scratch.fail(command, "no Unreal Engine was given");
        scratch.fail(&format!("{command} --engine Game"), "no Unreal Engine is in");
        scratch
            .fail(&format!("{command} --engine UE/Engine"), "is Unreal 5.4, and PosePlan is for 5.5 to 5.8");
    }
    assert!(!scratch.has("target") && !scratch.has("calls.txt"));
}

#[test]
fn the_host_is_built_and_its_specs_run_headless() {
    let scratch = Scratch::new();
    assert!(scratch.succeed(TEST).contains("All 2 specs passed in Unreal 5.6."));
    let (project, results) = ("target/ue5.6-test/Host/PosePlanHost.uproject", "target/ue5.6-test/results");
    assert_eq!(
        scratch.calls("Build"),
        [format!("Build Development Linux -TargetType=Editor -WaitMutex -Project={project}")]
    );
    assert_eq!(
        scratch.calls("UnrealEditor"),
        [format!(
            "UnrealEditor {project} -nullrhi -unattended -nosplash -nosound -abslog={results}/editor.log \
             -ExecCmds=Automation RunTests PosePlan.;Quit -ReportExportPath={results}"
        )]
    );
    assert!(
        scratch
            .has("target/ue5.6-test/Host/Plugins/PosePlanTests/Source/PosePlanTests/PosePlanTests.Build.cs")
    );
}

#[test]
fn a_failed_spec_is_shown_with_its_errors() {
    let mut scratch = Scratch::new();
    scratch.fault = "spec-fails";
    let printed = scratch.fail(TEST, "1 of 2 specs did not pass");
    assert!(printed.contains("Fail: PosePlan.Asset.bakes\n    Expected 1, not 2\n"), "{printed}");
}

#[test]
fn no_other_failure_passes_even_after_a_good_run() {
    let mut scratch = Scratch::new();
    scratch.succeed(TEST);
    for (fault, words) in [
        ("editor-crashes", "the editor wrote no report (exit status: 3)"),
        ("build-fails", "Unreal could not build"),
        ("spec-not-run", "NotRun: PosePlan.Asset.bakes"),
        ("no-specs", "no spec matches"),
        ("report-damaged", "cannot understand"),
        ("crash-on-exit", "the editor then failed"),
    ] {
        scratch.fault = fault;
        scratch.fail(TEST, words);
    }
}

#[test]
fn the_trait_is_built_in_its_own_version_only() {
    let scratch = Scratch::new();
    scratch.fail("unreal-test --engine UE --uaf", "--uaf needs Unreal 5.7");
    scratch.set_version(5, 7);
    scratch.succeed("unreal-test --engine UE --uaf");
    assert!(scratch.calls("Build")[0].contains("-EnablePlugin=PosePlanUAF"));
}
