//! A small rig, a document that uses every part of the format, and the command.

use poseplan::contract::{RootPolicy, VirtualBone};
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{Bone, BoneIndex, Mark, Skeleton, Ticks, Transform};
use poseplan_compiler::{Origin, SourceClip, SourceCurve, SourceDocument};
use serde_json::Value;
use std::path::Path;
use std::process::{Command, Output};

pub const FIXTURE: &str = include_str!("format1.clip.json");

/// Each path's parent comes earlier. A bone's offset depends on its name alone, and a top bone has none.
pub fn rig(paths: &[&str]) -> Skeleton {
    let bone = |path: &&str| {
        let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
        let parent = paths.iter().position(|other| *other == parent).map(|index| BoneIndex(index as u16));
        let offset = parent.map_or(Vec3::ZERO, |_| Vec3::new(name.len() as f32, 0.0, 10.0));
        Bone { name: name.into(), parent, rest: Transform::rigid(offset, Quat::IDENTITY) }
    };
    Skeleton::new(paths.iter().map(bone).collect()).unwrap()
}

pub fn with_rest(skeleton: &Skeleton, name: &str, change: impl FnOnce(&mut Transform)) -> Skeleton {
    let mut bones = skeleton.bones().to_vec();
    change(&mut bones[skeleton.find(name).unwrap().get()].rest);
    Skeleton::new(bones).unwrap()
}

pub fn mark(name: &str, seconds: f64) -> Mark {
    Mark { name: name.into(), time: Ticks::from_seconds(seconds) }
}

pub fn channel<T: KeyValue>(interpolation: Interpolation, seconds: &[f64], values: &[T]) -> Channel<T> {
    let times = seconds.iter().copied().map(Ticks::from_seconds).collect();
    Channel::new(interpolation, times, values.to_vec()).unwrap()
}

pub fn document(skeleton: Skeleton, clips: Vec<SourceClip>) -> SourceDocument {
    let origin = Origin { format: "glTF".into(), centimetres_per_unit: 100.0, up_axis: "+Y".into() };
    SourceDocument::new(skeleton, true, clips, origin)
}

/// What [`FIXTURE`] holds.
pub fn wave() -> SourceDocument {
    let mut bones = vec![BoneChannels::default(); 5];
    let (slope, end) = (Vec3::new(0.0, 3.0, 0.0), Vec3::new(0.1, 120.0, -1e-7));
    bones[0].translation = Some(channel(
        Interpolation::Cubic,
        &[0.0, 1.0],
        &[Vec3::ZERO, Vec3::ZERO, slope, slope, end, Vec3::ZERO],
    ));
    let turned = Quat::from_xyzw(0.0, 0.6, 0.0, 0.8);
    bones[1].rotation = Some(channel(Interpolation::Linear, &[0.0, 1.0 / 30.0], &[Quat::IDENTITY, turned]));
    bones[4].scale = Some(channel(Interpolation::Step, &[0.0, 0.5], &[Vec3::ONE, Vec3::NEG_ONE]));
    let grip =
        SourceCurve { name: "grip".into(), keys: channel(Interpolation::Linear, &[0.0, 1.0], &[0.0, 1.0]) };
    let mut clip = SourceClip::new("wave", Ticks::SECOND, bones, vec![grip]);
    clip.events = vec![mark("hello", 0.25), mark("bye", 0.75)];
    (clip.markers, clip.requires) = (vec![mark("left", 0.0)], vec!["/Game/Sounds/Hello".into()]);
    let mut wave =
        document(rig(&["root", "root/left", "root/right", "root/left/hand", "root/right/hand"]), vec![clip]);
    wave.virtual_bones =
        vec![VirtualBone { name: "reach".into(), source: BoneIndex(0), target: BoneIndex(3) }];
    (wave.root_policy, wave.revision) = (RootPolicy::RootMotion, 3);
    wave
}

pub fn poseplan(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_poseplan")).current_dir(folder).args(arguments).output().unwrap()
}

/// What a command that succeeds prints with `--json`.
pub fn json(folder: &Path, arguments: &[&str]) -> Value {
    let output = poseplan(folder, &[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

pub fn assert_refused(folder: &Path, arguments: &[&str], code: &str) {
    let output = poseplan(folder, arguments);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && said.contains(&format!("error[{code}]")),
        "{arguments:?}: {said}"
    );
}
