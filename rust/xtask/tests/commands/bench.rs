//! `unreal-bench`. The figures are made up, in `fakes/UnrealInsights`.

use crate::scratch::Scratch;
use serde_json::{Value, json};
use std::fs;

const BENCH: &str = "unreal-bench --engine UE";

fn request(scratch: &Scratch) -> Value {
    serde_json::from_str(&scratch.read("target/ue5.6-bench/results/request.json")).unwrap()
}

#[test]
fn the_table_holds_each_threads_work_without_its_waiting() {
    let scratch = Scratch::new();
    let rows = "\
        | 0 | nothing | 1.000 | 0.000 | 0.000 |\n\
        | 1 | PosePlan | 1.010 | 0.020 | 0.030 |\n\
        | 1 | Anim Blueprint | 1.010 | 0.030 | 0.000 |\n\
        | 50 | PosePlan | 1.500 | 1.000 | 1.500 |\n\
        | 50 | Anim Blueprint | 1.500 | 1.500 | 0.000 |\n\
        | 200 | PosePlan | 3.000 | 4.000 | 6.000 |\n\
        | 200 | Anim Blueprint | 3.000 | 6.000 | 0.000 |\n\
        | 10000 | PosePlan's crowd | 4.130 | 6.260 | 9.390 |\n";
    let printed = scratch.succeed(BENCH);
    assert!(printed.contains(rows), "{printed}");
    assert!(scratch.read("target/ue5.6-bench/results/table.md").ends_with(rows));

    // The 600 frames before the last.
    let window = "TimingInsights.ExportTimerStatistics  -threads=GameThread -startTime=23 -endTime=29";
    assert_eq!(scratch.calls(window).len(), 8);
    let game = &scratch.calls("UnrealEditor")[4];
    assert!(
        game.contains("uproject /PosePlanBench/PosePlan50?game=/Script/Engine.GameModeBase -game -nullrhi"),
        "{game}"
    );
    assert!(game.contains("-benchmark -fps=60 -seconds=15 -trace=cpu,frame,bookmark"), "{game}");
    assert_eq!(request(&scratch)["subject"], Value::Null);
    assert!(scratch.has("target/ue5.6-bench/Host/Content/Characters/Mannequins/MM_Idle.uasset"));
}

#[test]
fn the_users_assets_are_played_in_the_users_project() {
    let scratch = Scratch::new();
    fs::remove_dir_all(scratch.path("UE/Templates")).unwrap();
    scratch.fail(BENCH, "name your own assets with --project");
    let (status, printed) = scratch.run(&format!("{BENCH} --project Game --anim-blueprint /Game/ABP"));
    assert!(status == 2 && printed.contains("--plan") && printed.contains("--mesh"), "{printed}");

    scratch.succeed(&format!(
        "{BENCH} --project Game --anim-blueprint /Game/ABP --plan /Game/Plan --mesh /Game/Mesh"
    ));
    let subject = json!({ "anim_blueprint": "/Game/ABP", "plan": "/Game/Plan", "mesh": "/Game/Mesh", "character": null });
    assert_eq!(request(&scratch)["subject"], subject);
    assert!(scratch.calls("Build")[0].ends_with("-Project=Game/Game.uproject"));
    assert!(scratch.has("Game/Plugins/PosePlanBench/PosePlanBench.uplugin"));
}

#[test]
fn a_run_that_cannot_be_trusted_gives_no_table() {
    let mut scratch = Scratch::new();
    scratch.succeed(BENCH);
    for (fault, words) in [
        ("editor-crashes", "the editor did not build the maps"),
        ("maps-fail", "/Game/Gone is missing"),
        ("no-trace", "the game wrote no trace"),
        ("no-export", "Unreal Insights did not write"),
        ("short-trace", "has 50 whole frames, and 600 are needed"),
        ("threads-mixed", "add up to 1.50 times"),
        ("no-poses", "PosePlan made 0 poses in /PosePlanBench/PosePlan1, and not the 600"),
    ] {
        scratch.fault = fault;
        assert!(!scratch.fail(BENCH, words).contains("| Characters |"));
        assert!(!scratch.has("target/ue5.6-bench/results/table.md"));
    }
}
