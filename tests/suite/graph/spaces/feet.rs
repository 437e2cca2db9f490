//! Generated foot markers, and real gaits kept in step by them.

use crate::puppet::{Puppet, clip, keys, layer, skeleton_of};
use crate::support::{compile_with, document};
use poseplan::Ticks;
use poseplan::glam::Vec3;
use poseplan::keys::BoneChannels;
use poseplan_compiler::compile;
use poseplan_import::{Folder, import_file};
use std::io::Write;
use std::path::Path;

/// In a second the body goes 100 cm. Each foot stands for 0.6 s from its landing, and swings for the rest.
/// The left one lands on its heel, with its toes up for `roll` seconds more.
fn generated(landings: [f32; 2], roll: f32, travels: bool, keys_of_clip: &str) -> Vec<(String, f64)> {
    let skeleton = skeleton_of(&[
        ("root", None, Vec3::ZERO),
        ("l", Some(0), Vec3::Y),
        ("r", Some(0), -Vec3::Y),
        ("toes", Some(1), Vec3::X * 15.0),
    ]);
    let place = |bone: &str, time: f32| {
        if bone == "toes" {
            let is_up = (time - landings[0] + 0.2).rem_euclid(1.0) < 0.2 + roll - 0.01;
            return Vec3::new(15.0, 0.0, if is_up { 0.0 } else { -8.0 });
        }
        let Some(side) = ["l", "r"].iter().position(|foot| *foot == bone) else {
            return Vec3::X * 100.0 * time * f32::from(travels);
        };
        let since = (time - landings[side]).rem_euclid(1.0);
        let swing = ((since - 0.6) / 0.4).max(0.0);
        Vec3::new(30.0 - 100.0 * since + 100.0 * swing, 0.0, 8.0 + 40.0 * swing * (1.0 - swing))
    };
    let walk = clip(&skeleton, "walk", |bone| BoneChannels {
        translation: keys(&(0..=40).map(|key| place(&bone.name, key as f32 / 40.0)).collect::<Vec<_>>()),
        ..Default::default()
    });
    let text = format!(
        "skeleton = 'f'\n[clips.walk]\nfile = 'f'\nfoot_markers = {{ left = 'l', right = 'r' }}\n{keys_of_clip}\n{}",
        layer("a", "clip = 'walk'", "")
    );
    let plan = compile_with(&text, [("f", document(skeleton, vec![walk]))]).unwrap().plan;
    plan.clips()[0].markers().iter().map(|mark| (mark.name.clone(), mark.time.seconds())).collect()
}

#[test]
fn markers_are_made_where_feet_land_in_place_or_travelling() {
    let named =
        |marks: &[(&str, f64)]| marks.iter().map(|&(name, time)| (name.to_owned(), time)).collect::<Vec<_>>();
    for (travels, keys) in [(false, "loop = true"), (true, "loop = true\nroot_motion = true"), (true, "")] {
        assert_eq!(generated([0.75, 0.25], 0.0, travels, keys), named(&[("right", 0.25), ("left", 0.75)]));
    }
    assert_eq!(generated([0.0, 0.5], 0.0, true, "loop = true"), named(&[("left", 0.0), ("right", 0.5)]));
    let written = "markers = [{ name = 'left', time = 0.1 }, { name = 'clap', time = 0.1 }]";
    assert_eq!(
        generated([0.75, 0.25], 0.0, false, written),
        named(&[("clap", 0.1), ("right", 0.25), ("left", 0.75)])
    );
}

#[test]
fn a_foot_that_lands_on_its_heel_is_planted_when_its_toes_are_down() {
    for (landing, keys, planted) in
        [(0.75, "", 0.85), (0.75, "loop = true", 0.85), (0.95, "loop = true", 0.05)]
    {
        let marks = generated([landing, landing - 0.5], 0.1, true, keys);
        let left: Vec<f64> = marks.iter().filter(|mark| mark.0 == "left").map(|mark| mark.1).collect();
        assert_eq!(left, [planted]);
    }
}

const GAITS: [&str; 3] = ["walk", "jog", "run"];
const FEET: [&str; 2] = ["LeftFoot", "RightFoot"];
const TOES: [&str; 2] = ["LeftFootThumb1", "RightFootThumb1"];
const FPS: f64 = 240.0;

/// A foot is down when this joins the clearances of its ankle and ball, over the lowest that each gets, to less than
/// so many centimetres.
type Down = (fn(f32, f32) -> f32, f32);
/// The foot is flat, and stands still from then on.
const FLAT: Down = (f32::max, 1.5);
/// No footfall: the walk's ankle is as low in mid-swing, at 3 m/s.
const EITHER: Down = (f32::min, 1.5);

/// A gait's length, and when each foot falls, judged by heights in the source file alone.
fn footfalls(file: &Path, (join, limit): Down) -> (f64, [f64; 2]) {
    let source = import_file(file).unwrap();
    let (clip, skeleton) = (&source.clips[0], &source.skeleton);
    let frames = (clip.duration.seconds() * FPS).round() as usize;
    let pose = |frame: usize| clip.component_pose(skeleton, Ticks::from_seconds(frame as f64 / FPS));
    let poses: Vec<_> = (0..frames).map(pose).collect();
    let clearances = |bone: &str| {
        let heights = poses.iter().map(|pose| pose[skeleton.find(bone).unwrap().get()].translation.z);
        let lowest = heights.clone().fold(f32::MAX, f32::min);
        heights.map(|height| height - lowest).collect::<Vec<_>>()
    };
    let fall = |side: usize| {
        let (ankle, ball) = (clearances(FEET[side]), clearances(TOES[side]));
        let is_down = |frame: &usize| join(ankle[frame % frames], ball[frame % frames]) < limit;
        // Heights wobble about the threshold, so the fall is the start of the longest contact.
        let starts = (0..frames).filter(|frame| is_down(frame) && !is_down(&(frame + frames - 1)));
        starts.max_by_key(|&start| (start..start + frames).take_while(is_down).count()).unwrap() as f64 / FPS
    };
    (clip.duration.seconds(), [0, 1].map(fall))
}

/// Sweeps from walk to run and back. Whenever a foot falls in one gait, notes how many seconds away the same foot's
/// fall is in the gait that it is mixed with. Returns the count, the mean and the worst.
fn sweep(folder: &Path, is_synced: bool, has_markers: bool, down: Down) -> (usize, f64, f64) {
    let markers = format!("foot_markers = {{ left = '{}', right = '{}' }}", FEET[0], FEET[1]);
    let markers = if has_markers { markers.as_str() } else { "" };
    let clips = GAITS
        .map(|gait| format!("[clips.{gait}]\nfile = '{gait}.fbx'\nloop = true\ntolerance = 0\n{markers}\n"));
    let samples = "[{ at = 0, source = 'walk' }, { at = 1, source = 'jog' }, { at = 2, source = 'run' }]";
    let space = format!("blend_space = {{ x = 'speed', sync = {is_synced}, samples = {samples} }}");
    let text = format!(
        "skeleton = 'skeleton.fbx'\n[params]\nspeed = 0.0\n{}{}",
        clips.concat(),
        layer("legs", &space, "")
    );
    let compiled =
        compile("gaits.plan.toml", &text, &Folder(folder.to_owned())).unwrap_or_else(|it| panic!("{it}"));
    let falls = GAITS.map(|gait| footfalls(&folder.join(format!("{gait}.fbx")), down));
    let (mut puppet, mut last, mut gaps) = (Puppet::of(&compiled.plan), Vec::new(), Vec::new());
    for frame in 0..1200 {
        let speed = 2.0 - (frame as f32 / 300.0 - 2.0).abs();
        let playing = puppet.set("speed", speed).step(1.0 / 60.0).playing();
        let gait = |name: &str| GAITS.iter().position(|gait| *gait == name).unwrap();
        let now: Vec<_> = playing.iter().map(|(name, time, _)| (gait(name), *time)).collect();
        // Seconds since that foot's nearest fall, at the rate at which the gait is playing.
        let since = |&(gait, time): &(usize, f64), side: usize| {
            let (length, falls) = falls[gait];
            let (_, before) = last.iter().find(|(other, _): &&(usize, f64)| *other == gait)?;
            let rate = (time - before).rem_euclid(length) * 60.0;
            Some(((time - falls[side] + length / 2.0).rem_euclid(length) - length / 2.0) / rate)
        };
        if let [a, b] = &now[..] {
            let pairs = (0..2).filter_map(|side| since(a, side).zip(since(b, side)));
            gaps.extend(pairs.filter(|(a, _)| (0.0..1.0 / 60.0).contains(a)).map(|(a, b)| (a - b).abs()));
        }
        last = now;
    }
    (gaps.len(), gaps.iter().sum::<f64>() / gaps.len() as f64, gaps.iter().copied().fold(0.0, f64::max))
}

#[test]
fn walk_jog_and_run_keep_their_footfalls_within_a_key_while_the_speed_sweeps() {
    let Some(folder) = poseplan_test_data::data_dir().map(|data| data.join("ozz-pab")) else { return };
    let (count, _, worst) = sweep(&folder, true, true, FLAT);
    assert!(count > 30 && worst < 1.0 / 30.0, "{count} footfalls, at worst {worst} s apart");
}

#[test]
fn markers_keep_footfalls_closer_than_phase_and_phase_closer_than_no_sync() {
    let Some(folder) = poseplan_test_data::data_dir().map(|data| data.join("ozz-pab")) else { return };
    let [markers, phase, free] =
        [(true, true), (true, false), (false, true)].map(|(sync, marks)| sweep(&folder, sync, marks, FLAT));
    let others =
        [("1 cm", (FLAT.0, 1.0)), ("2 cm", (FLAT.0, 2.0)), ("3 cm", (FLAT.0, 3.0)), ("either", EITHER)];
    let others = others.map(|(name, down)| (name, sweep(&folder, true, true, down)));
    let rows = [("markers", markers), ("phase", phase), ("no sync", free)].into_iter().chain(others);
    for (name, (count, mean, worst)) in rows {
        let (mean, worst) = (mean * 1e3, worst * 1e3);
        writeln!(std::io::stdout(), "{name}: {count} footfalls, {mean:.0} ms apart, at worst {worst:.0}")
            .unwrap();
    }
    assert!(markers.0 > 30);
    assert!(markers.1 < phase.1 && phase.1 < free.1);
    assert!(markers.2 < phase.2 && phase.2 < free.2);
}
