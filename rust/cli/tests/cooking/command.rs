//! `cook`, `verify` and `run`, end to end.

use crate::shell::Shell;
use crate::support::opened;
use poseplan::Manifest;
use std::fs;

const COOK: &str = "cook src/hero.plan.toml -o out/hero.cooked";
const CORRUPT: &str = "WrongTargetOrCorruptArtifact";

fn with_scenario_for_the_artifact() -> Shell {
    let shell = Shell::new();
    let scenario = String::from_utf8(shell.read("src/hero.scenario.toml")).unwrap();
    shell.write("out/hero.scenario.toml", scenario.replace("hero.plan.toml", "hero.cooked"));
    shell
}

#[test]
fn the_bytes_depend_on_no_thread_count_folder_output_or_cache() {
    let shell = Shell::new();
    shell.ok(&format!("{COOK} --no-cache --threads 1"));
    assert!(!shell.path("cache").exists());
    let expected = shell.read("out/hero.cooked");
    for (folder, line, hits) in [
        ("src", "cook hero.plan.toml -o ../again --threads 7", 0),
        ("out", "cook ROOT/src/hero.plan.toml -o ROOT/again --threads 2", 5),
        ("", "cook out/../src/hero.plan.toml -o again --cache other", 0),
        ("", "cook src/hero.plan.toml -o again --no-cache", 0),
    ] {
        let ran = shell.run_in(folder, line);
        assert!(
            ran.stdout.contains(&format!("clips: 5, cache hits: {hits}")) && ran.stderr.is_empty(),
            "{line}: {}{}",
            ran.stdout,
            ran.stderr
        );
        assert!(shell.read("again") == expected, "{line}");
        fs::remove_file(shell.path("again")).unwrap();
    }
    let elsewhere = Shell::new();
    elsewhere.ok("cook ROOT/src/hero.plan.toml -o hero.cooked");
    assert!(elsewhere.read("hero.cooked") == expected);
}

#[test]
fn a_damaged_cache_is_mended_and_an_unwritable_one_is_a_warning() {
    let shell = Shell::new();
    shell.ok(COOK);
    let (expected, entry) = (shell.read("out/hero.cooked"), format!("cache/{}", shell.list("cache")[0]));
    shell.write(&entry, &shell.read(&entry)[..500]);
    assert!(shell.ok(COOK).stdout.contains("cache hits: 4") && shell.read("out/hero.cooked") == expected);
    assert!(shell.ok(COOK).stdout.contains("cache hits: 5") && shell.list("cache").len() == 5);
    assert_eq!(
        shell
            .ok(&format!("{COOK} --cache src/character.glb"))
            .stderr
            .matches("warning[FileUnwritable]")
            .count(),
        1
    );
}

#[test]
fn the_output_is_replaced_whole_or_left_alone() {
    let shell = Shell::new();
    shell.ok(COOK);
    let client = shell.read("out/hero.cooked");
    // A second name for the same file shows whether it was written in place.
    fs::hard_link(shell.path("out/hero.cooked"), shell.path("held")).unwrap();
    shell.ok(&format!("{COOK} --target server"));
    let server = shell.read("out/hero.cooked");
    assert!(shell.read("held") == client && server != client);

    shell.write("plan", "skeleton = 'src/character.glb'");
    shell.refused("cook plan -o ./plan", "WouldOverwriteSource");
    shell.refused("cook plan -o src/character.glb", "WouldOverwriteSource");
    shell.refused(&format!("{COOK} --clip sprint"), "UnknownClip");
    assert!(shell.read("out/hero.cooked") == server);
    assert_eq!(shell.list("out"), ["hero.cooked", "hero.cooked.source"]);
}

#[test]
fn cook_and_verify_print_the_manifest() {
    let shell = Shell::new();
    let printed = shell.ok(&format!("{COOK} --target lite --json")).json();
    assert_eq!(
        serde_json::from_value::<Manifest>(printed.clone()).unwrap(),
        opened(&shell.read("out/hero.cooked")).0
    );
    let verified = shell.ok("verify out/hero.cooked --target lite --json").json();
    assert!(verified["SourcePreviewReady"] == true && verified["TargetArtifactVerified"] == true);
    assert_eq!((&verified["manifest"], &verified["clips"][2]["name"]), (&printed, &"run".into()));
}

#[test]
fn a_cooked_file_plays_with_the_sources_gone() {
    let shell = with_scenario_for_the_artifact();
    let from_source = shell.ok("run src/hero.scenario.toml --json").stdout;
    shell.ok(COOK);
    ["src", "cache"].into_iter().for_each(|folder| fs::remove_dir_all(shell.path(folder)).unwrap());
    assert_eq!(from_source.lines().count(), 120);
    assert!(shell.ok("run out/hero.scenario.toml --json --target client").stdout == from_source);
    let ran = shell.refused("verify out/hero.cooked", "SourceNotFound");
    assert!(ran.stdout.contains("SourcePreviewReady: no\nTargetArtifactVerified: no"), "{}", ran.stdout);
}

#[test]
fn verify_finds_the_source_beside_the_file_by_a_note_or_by_its_flag() {
    let shell = Shell::new();
    shell.write("src/hero.cooked.source", "left over");
    shell.ok("cook src/hero.plan.toml -o src/hero.cooked");
    assert!(!shell.path("src/hero.cooked.source").exists());
    assert_eq!(shell.run_in("src", "verify hero.cooked").status, 0);

    shell.ok("cook ROOT/src/hero.plan.toml -o out/hero.cooked");
    assert_eq!(shell.read("out/hero.cooked.source"), b"../src/hero.plan.toml\n");
    assert!(
        shell
            .ok("verify out/hero.cooked")
            .stdout
            .contains("SourcePreviewReady: yes\nTargetArtifactVerified: yes")
    );

    fs::rename(shell.path("src/hero.plan.toml"), shell.path("src/renamed.toml")).unwrap();
    shell.ok("verify out/hero.cooked --source src/renamed.toml");
    shell.refused("verify out/hero.cooked --source src/hero.plan.toml", "FileUnreadable");
    shell.write("src/character.glb", poseplan_cli::glb::write(&crate::support::hero()));
    let ran = shell.refused("verify out/hero.cooked --source src/renamed.toml --json", "SourceChanged");
    assert!(
        ran.stderr.contains("`character.glb` has changed") && ran.stderr.contains("clip `run`: bone"),
        "{}",
        ran.stderr
    );
    assert!(ran.json()["SourcePreviewReady"] == true && ran.json()["TargetArtifactVerified"] == false);
}

#[test]
fn a_clip_is_cooked_alone_verified_and_shared() {
    let shell = Shell::new();
    shell.refused("cook src/character.glb -o out/walk.cooked", "AmbiguousClip");
    assert_eq!(
        shell.ok("cook src/character.glb --clip Walk -o out/walk.cooked --json").json()["kind"],
        "clip"
    );
    assert_eq!(
        shell.ok("cook src/hero.plan.toml --clip flinch -o out/flinch.cooked --json").json()["kind"],
        "clip"
    );
    shell.write("guard.toml", "skeleton = 'src/character.glb'\nclips.a.cooked = 'out/walk.cooked'\nclips.b.cooked = 'out/flinch.cooked'");
    shell.ok("cook guard.toml -o guard.cooked");
    for file in ["out/walk.cooked", "out/flinch.cooked", "guard.cooked"] {
        shell.ok(&format!("verify {file}"));
    }
    shell.refused("check guard.toml --target lite", CORRUPT);
    shell.ok("cook src/character.glb --clip Run -o out/walk.cooked");
    assert!(
        shell.refused("verify guard.cooked", "SourceChanged").stderr.contains("not those of its cooked file")
    );
}

#[test]
fn verify_and_run_refuse_damage_and_the_wrong_target() {
    let shell = with_scenario_for_the_artifact();
    shell.ok(&format!("{COOK} --target server"));
    let assert_refused = |flags: &str| {
        let ran = shell.refused(&format!("verify out/hero.cooked{flags}"), CORRUPT);
        assert!(ran.stdout.contains("SourcePreviewReady: yes\nTargetArtifactVerified: no"), "{}", ran.stdout);
        shell.refused(&format!("run out/hero.scenario.toml{flags}"), CORRUPT);
    };
    assert_refused(" --target client");
    let sound = shell.read("out/hero.cooked");
    for at in (0..14).chain([40, sound.len() / 2, sound.len() - 33, sound.len() - 1]) {
        let mut flipped = sound.clone();
        flipped[at] ^= 0xff;
        for damaged in [&flipped[..], &sound[..at]] {
            shell.write("out/hero.cooked", damaged);
            assert_refused("");
        }
    }
}
