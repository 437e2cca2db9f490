//! Recordings, against the runs that they were made from.

use crate::support::{Folder, position};
use poseplan::glam::{Quat, Vec3};
use poseplan::host::BoneWrite;
use poseplan::montage::{Blend, PlayMontage, Which};
use poseplan::recording::{Recorder, Recording};
use poseplan::{BoneIndex, Character, Controls, Plan, Play, SectionId, Step, Transform, WarpId, Workspace};
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/playing/format-1");

fn fixture(name: &str) -> String {
    format!("{FORMAT_1}/{name}")
}

fn arm() -> (Arc<Plan>, Vec<u8>) {
    let compiled = poseplan_import::compile_file(Path::new(&fixture("arm.plan.toml"))).unwrap();
    (compiled.plan, compiled.artifact)
}

/// With its hash mended, as only a deliberate edit would.
fn edited(bytes: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut content = bytes[..bytes.len() - 32].to_vec();
    edit(&mut content);
    [&content, blake3::hash(&content).as_bytes().as_slice()].concat()
}

#[test]
fn a_recording_plays_and_explains_as_its_scenario_did_with_no_other_file() {
    let (folder, elsewhere) = (Folder::with_demo(), Folder::new());
    let steering =
        "[{ time = 0.1, move = { stick = [1, 0.3] } }, { time = 0.9, move = { stick = [-1, 0] }, lod = 1 },
        { time = 1.1, set = { weapon = 'rifle' }, play_montage = { name = 'reloading' } }]";
    folder.write(
        "short.toml",
        format!("plan = 'locomotion.plan.toml'\nseconds = 1.5\nmover = {{}}\nat = {steering}"),
    );
    let mut frames = folder.json_lines(&["run", "short.toml", "--record", "short.recording"]);
    frames.iter_mut().for_each(|frame| drop(frame.as_object_mut().unwrap().remove("mover")));
    elsewhere.write("bug.recording", folder.read("short.recording"));
    assert!(elsewhere.json_lines(&["run", "bug.recording"]) == frames);
    assert_eq!(
        elsewhere.json(&["explain", "bug.recording", "--frame", "80"]),
        folder.json(&["explain", "short.toml", "--frame", "80"])
    );
}

#[test]
fn motion_matching_replays_its_searches() {
    let folder = Folder::new();
    folder.write("arm.bvh", include_str!("format-1/arm.bvh"));
    let plan = "skeleton = 'arm.bvh'
        clips.dash = { file = 'arm.bvh', root_motion = true, loop = true }
        layers = [{ name = 'body', source.motion_match.database = 'all' }]
        schemas.way.trajectory = [{ time = 0.3 }]
        databases.all = { schema = 'way', clips = ['dash'] }";
    folder.write("arm.plan.toml", plan);
    folder.write(
        "arm.toml",
        "plan = 'arm.plan.toml'\nframes = 30\nmover = {}\nat = [{ frame = 0, move.stick = [0, 1] }]",
    );
    folder.run(&["run", "arm.toml", "--record", "arm.recording"]).succeeded();
    let [replayed, first] =
        ["arm.recording", "arm.toml"].map(|file| folder.json(&["explain", file, "--frame", "29"]));
    assert!(first["searches"][0].is_object(), "{first}");
    assert_eq!(replayed, first);
}

#[test]
fn a_recording_of_format_1_still_plays() {
    let folder = Folder::new();
    let ran = folder.run(&["run", &fixture("arm.recording"), "--json"]).succeeded();
    let frames: Vec<Value> = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    // A metre a second for 0.2 s, then two for 0.2 s.
    assert!(position(&frames[4], "hand").abs_diff_eq(Vec3::new(60.0, 0.0, 20.0), 0.1));
    assert_eq!(frames[4]["events"][0]["name"], "half");
    for (old, new) in frames.iter().zip(folder.json_lines(&["run", &fixture("arm.scenario.toml")])) {
        assert!(position(old, "hand").abs_diff_eq(position(&new, "hand"), 0.1), "{old}");
        assert_eq!(old["events"], new["events"]);
    }
    assert_eq!((frames.len(), ran.stderr.as_str()), (18, ""));
}

/// It holds a save, so a change to the state's layout fails here until `restore` migrates the old one.
#[test]
fn a_recording_of_format_1_that_starts_in_mid_play_still_plays() {
    let ran = Folder::new().run(&["run", &fixture("midway.recording"), "--json"]).succeeded();
    let last: Value = serde_json::from_str(ran.stdout.lines().last().unwrap()).unwrap();
    // All else has ended by 2.5 s, and the metre-long loop has played since 0.3 s.
    assert!(position(&last, "hand").abs_diff_eq(Vec3::new(20.0, 0.0, 20.0), 0.1), "{last}");
    assert_eq!((ran.stdout.lines().count(), ran.stderr.as_str()), (20, ""));
}

/// Whatever a game may do between two updates.
fn meddle(
    random: &mut fastrand::Rng,
    controls: &mut Controls,
    character: &mut Character,
    save: &mut Vec<u8>,
) {
    let plan = character.plan().clone();
    let (layer, combo) = (plan.layer("actions").unwrap(), plan.montage("combo").unwrap());
    let (amount, track) = (random.f32(), character.tracks().last().map(|track| track.id));
    let turn = Quat::from_xyzw(random.f32(), random.f32(), random.f32(), 1.0);
    match random.u8(0..22) {
        0 => controls.set(plan.param("pace").unwrap(), if amount < 0.1 { f32::NAN } else { amount }).unwrap(),
        1 | 2 => {
            let mut play = Play::new(plan.clip("slide").unwrap());
            (play.rate, play.fade, play.fade_out) = (amount - 0.5, amount, random.bool().then_some(amount));
            play.start = random.bool().then(|| random.f32());
            controls.play(layer, play).unwrap();
        }
        3 => track.into_iter().for_each(|track| controls.stop(track, amount).unwrap()),
        4 => track.into_iter().for_each(|track| controls.set_weight(track, amount, amount).unwrap()),
        5 => track.into_iter().for_each(|track| controls.set_paused(track, amount < 0.5).unwrap()),
        6 | 7 => {
            let mut play = PlayMontage::new(combo);
            (play.blend_in, play.start) = (Some(Blend::inertial(amount)), Some(amount / 3.0));
            controls.play_montage(play).unwrap();
        }
        8 => controls.stop_montage(Which::All, Some(Blend::fade(amount))).unwrap(),
        9 => controls.jump_to_section(combo, SectionId(1)).unwrap(),
        10 => controls.set_montage_position(combo, amount).unwrap(),
        11 => controls.set_warp_target(WarpId(0), Some(&Transform::rigid(Vec3::X * 90.0, turn))).unwrap(),
        12 => controls.correct_montages(&character.montage_replica(), amount, 0.01).unwrap(),
        13 => controls.inertialize(amount).unwrap(),
        14 => {
            let mut write = BoneWrite::default();
            write.rotation = Some(turn);
            controls.write_bone(BoneIndex(1), write, amount).unwrap();
        }
        15 => controls.clear_bone(BoneIndex(1)),
        16 => character.save_into(save),
        17 if !save.is_empty() => character.restore(save, controls).unwrap(),
        18 => character.restart(),
        19 => character.teleport(),
        20 if amount < 0.3 => *controls = Controls::new(&plan),
        _ => character.inertialize(Step::from_f32_seconds(amount).unwrap()),
    }
}

fn observed(character: &Character, workspace: &mut Workspace) -> (Vec<u8>, String, Vec<Transform>) {
    let reports = (Vec::from_iter(character.events()), character.root_motion(), character.diagnostics());
    (character.save(), format!("{reports:?}"), character.evaluate(workspace).locals().collect())
}

#[test]
fn whatever_a_game_does_replays_to_the_same_bits_from_any_moment() {
    let ((plan, _), mut workspace) = (arm(), Workspace::new());
    for seed in 0..100 {
        let (mut random, mut recorder) = (fastrand::Rng::with_seed(seed), Recorder::new(&plan, "arm", None));
        let (mut controls, mut character) = (Controls::new(&plan), Character::new(&plan));
        let (mut save, mut seen, start) = (Vec::new(), Vec::new(), seed as usize % 20);
        for frame in 0..100 {
            (0..random.u8(0..3)).for_each(|_| meddle(&mut random, &mut controls, &mut character, &mut save));
            let (snapshot, step) = (controls.snapshot(), Step::from_seconds(random.f64() / 10.0).unwrap());
            assert!(frame < start || recorder.record(&character, &snapshot, step, &[]));
            character.update(&snapshot, step);
            seen.push(observed(&character, &mut workspace));
        }
        let recording = Recording::read(&recorder.to_bytes()).unwrap();
        assert_eq!((recording.frames(), recording.check(&plan)), (100 - start, Ok(Default::default())));
        let (mut controls, mut character) = (Controls::new(&plan), Character::new(&plan));
        for (frame, expected) in seen[start..].iter().enumerate() {
            recording.play(frame, &mut controls, &mut character).unwrap();
            assert_eq!(observed(&character, &mut workspace), *expected, "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn damaged_and_later_recordings_are_refused() {
    let (folder, whole) = (Folder::new(), std::fs::read(fixture("arm.recording")).unwrap());
    let refuses = |bytes: &[u8], words: &[&str]| {
        folder.write("bad.recording", bytes);
        folder.run(&["run", "bad.recording"]).refused(words);
    };
    refuses(&whole[..whole.len() - 1], &["bad.recording", "CorruptRecording", "cut short or damaged"]);
    refuses(b"", &["CorruptRecording", "not a PosePlan recording"]);
    refuses(&edited(&whole, |bytes| bytes[8] = 2), &["UnsupportedFormat", "format 2"]);
    refuses(&edited(&whole, |bytes| bytes.truncate(bytes.len() - 2)), &["CorruptRecording", "malformed"]);

    // The frames end the file. An edit to them may play or be refused, but must not panic.
    let plan = Plan::load(Recording::read(&whole).unwrap().artifact().unwrap()).unwrap();
    let mut refusals = 0;
    for (at, flip) in (whole.len() - 700..whole.len() - 32).flat_map(|at| [(at, 1), (at, 0x7f), (at, 0xff)]) {
        let recording = Recording::read(&edited(&whole, |bytes| bytes[at] ^= flip));
        refusals += usize::from(recording.and_then(|recording| recording.check(&plan)).is_err());
    }
    assert!(refusals > 100);
}

#[test]
fn a_recording_without_its_plan_takes_only_that_plan() {
    let (folder, (plan, artifact)) = (Folder::new(), arm());
    let mut recorder = Recorder::new(&plan, "the arm", None);
    let mut controls = Controls::new(&plan);
    controls.set(plan.param("pace").unwrap(), 3.0).unwrap();
    recorder.record(&Character::new(&plan), &controls.snapshot(), Step::from_seconds(0.25).unwrap(), &[]);
    let bytes = recorder.to_bytes();
    folder.write("bare.recording", &bytes);
    folder.write("arm.cooked", artifact);
    folder.run(&["run", "bare.recording"]).refused(&["RecordedPlanNeeded", "`the arm`", "--plan"]);
    let frame = folder.json(&["run", "bare.recording", "--plan", "arm.cooked"]);
    assert!((position(&frame, "hand").x - 75.0).abs() < 0.1);

    folder.write("other.plan.toml", format!("skeleton = '{}'", fixture("arm.bvh")));
    folder.run(&["run", "bare.recording", "--plan", "other.plan.toml"]).refused(&["another plan"]);
    folder.write("parted.recording", edited(&bytes, |bytes| *bytes.last_mut().unwrap() ^= 1));
    let ran = folder.run(&["run", "parted.recording", "--plan", "arm.cooked"]).succeeded();
    assert!(ran.stderr.contains("ReplayInexact") && ran.stderr.contains("from frame 0"), "{}", ran.stderr);
    let scenario = fixture("arm.scenario.toml");
    folder
        .run(&["run", &scenario, "--plan", "arm.cooked", "--record", "arm.cooked"])
        .refused(&["WouldOverwriteSource"]);
}
